package io.waveplan.database.target;

import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.database.ColumnType;
import io.waveplan.database.ColumnType.TypeFamily;
import io.waveplan.database.source.ResultColumn;
import io.waveplan.database.target.TablePair.ColumnPair;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Values of vendors that the tests have no server of, as they are read back. */
class ComparableFormTest {

    @Test
    void anOffsetHasToBeKeptUnlessItsLossIsAccepted() {
        OffsetDateTime value = OffsetDateTime.parse("2026-01-01T12:00:00.5+05:30");
        ColumnType zoned = new ColumnType(TypeFamily.TIMESTAMP_WITH_ZONE, 0, 7);
        ComparableForm strict = form("snowflake", zoned, "TIMESTAMPTZ", zoned);
        ComparableForm accepting = form("bigquery", zoned, "TIMESTAMP", zoned, LossKind.TIME_ZONE);

        assertThat(strict.ofSource(value))
                .isEqualTo(strict.ofTarget("2026-01-01 12:00:00.500000000+05:30"))
                .isNotEqualTo(strict.ofTarget("2026-01-01 06:30:00.500000000Z"));
        assertThat(accepting.ofSource(value))
                .isEqualTo(accepting.ofTarget("2026-01-01 06:30:00.500+00"))
                .isNotEqualTo(accepting.ofTarget("2026-01-01 12:00:00.500+00"));
    }

    @Test
    void anAcceptedLossIsNeverAppliedToTheTarget() {
        ColumnType fine = new ColumnType(TypeFamily.TIMESTAMP, 0, 7);
        ComparableForm form = form("bigquery", fine, "DATETIME", fine, LossKind.FRACTIONAL_SECONDS);

        assertThat(form.ofSource(LocalDateTime.parse("9999-12-31T23:59:59.9999999")))
                .isEqualTo(form.ofTarget("9999-12-31 23:59:59.999999"))
                .isNotEqualTo(form.ofTarget("9999-12-31 23:59:59.9999991"));
    }

    @Test
    void aDecfloatKeeps38Digits() {
        ColumnType any = ColumnType.of(TypeFamily.DECIMAL);
        BigDecimal value = new BigDecimal("0." + "1".repeat(39));
        BigDecimal kept = new BigDecimal("0." + "1".repeat(38));
        ComparableForm strict = form("snowflake", any, "DECFLOAT", any);

        assertThat(strict.ofTarget(kept))
                .isNotEqualTo(strict.ofSource(value))
                .isEqualTo(form("snowflake", any, "DECFLOAT", any, LossKind.DECIMAL_PLACES)
                        .ofSource(value));
    }

    @Test
    void bytesMayComeAsDigitsAndAFloatAsADouble() {
        ColumnType binary = ColumnType.of(TypeFamily.BINARY);
        ComparableForm bytes = form("hive2", binary, "binary", binary);
        ComparableForm real =
                form("snowflake", ColumnType.of(TypeFamily.REAL), "DOUBLE", ColumnType.of(TypeFamily.DOUBLE));

        assertThat(bytes.ofSource(new byte[] {0, -1})).isEqualTo(bytes.ofTarget("00FF"));
        assertThat(real.ofSource(0.1f))
                .isEqualTo(real.ofTarget(0.1))
                .isEqualTo(real.ofTarget("1.0000000000000001E-1"))
                .isEqualTo(real.ofTarget((double) 0.1f))
                .isNotEqualTo(real.ofTarget(0.100000001));
    }

    private static ComparableForm form(
            String target, ColumnType from, String typeName, ColumnType to, LossKind... accepted) {
        ColumnPair column =
                new ColumnPair("v", new ResultColumn("v", "", from), "v", new ResultColumn("v", typeName, to));
        return new ComparableForm(column, TargetDialects.of(target, "sqlserver"), Set.of(accepted));
    }
}
