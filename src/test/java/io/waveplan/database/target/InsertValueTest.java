package io.waveplan.database.target;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waveplan.database.DatabaseTypes;
import io.waveplan.database.IncompatibilityException;
import io.waveplan.database.source.ResultColumn;
import java.math.BigDecimal;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import org.junit.jupiter.api.Test;

/** How each target is given a value. */
class InsertValueTest {
    private static final LocalDateTime LAST_MOMENT = LocalDateTime.parse("9999-12-31T23:59:59.9999999");
    private static final ResultColumn STRING = column("string", Types.VARCHAR, 255, 0);
    private static final ResultColumn TIMESTAMP = column("timestamp", Types.TIMESTAMP, 29, 9);
    private static final ResultColumn DATE = column("date", Types.DATE, 10, 0);
    private static final ResultColumn BOOLEAN = column("boolean", Types.BOOLEAN, 1, 0);
    private static final ResultColumn SMALLINT = column("smallint", Types.SMALLINT, 5, 0);
    private static final ResultColumn DECIMAL = column("decimal", Types.DECIMAL, 4, 2);
    private static final ResultColumn VARCHAR = column("varchar", Types.VARCHAR, 3, 0);

    @Test
    void aTextForHiveHasNoCharacterThatTheServerWouldActOn() {
        assertThat(cell("hive", "C:\\new 'é' ${env:HOME}\n?", STRING))
                .isEqualTo(InsertValue.literal("'C:\\u005cnew \\u0027é\\u0027 \\u0024{env:HOME}\\u000a?'"));
    }

    @Test
    void otherValuesForHiveAreCastToTheirColumnsType() {
        assertLiteral(new byte[] {0, -1}, column("binary", Types.BINARY, 0, 0), "CAST(unhex('00ff') AS BINARY)");
        assertLiteral(new BigDecimal("1E+1"), DECIMAL, "CAST('10.00' AS DECIMAL(4, 2))");
        assertLiteral(-32_768L, SMALLINT, "CAST('-32768' AS SMALLINT)");
        assertLiteral(true, SMALLINT, "CAST('1' AS SMALLINT)");
        assertLiteral(new BigDecimal("0.0"), BOOLEAN, "false");
        assertLiteral(Float.NaN, column("float", Types.FLOAT, 7, 7), "CAST('NaN' AS FLOAT)");
        assertLiteral("éé😀", VARCHAR, "CAST('éé😀' AS VARCHAR(3))");
        assertLiteral(LAST_MOMENT, TIMESTAMP, "CAST('9999-12-31 23:59:59.9999999' AS TIMESTAMP)");
        assertLiteral(
                OffsetDateTime.parse("2026-01-01T05:00+05:00"), TIMESTAMP, "CAST('2026-01-01 00:00:00' AS TIMESTAMP)");
        assertLiteral(OffsetDateTime.parse("2026-01-01T05:00Z"), STRING, "'2026-01-01 05:00:00+00:00'");
    }

    @Test
    void whatHiveOrImpalaWouldChangeIsRefused() {
        assertRefused("hive", 32_768L, SMALLINT, "so large a number");
        assertRefused("hive", new BigDecimal("1.5"), SMALLINT, "a fraction");
        assertRefused("hive", new BigDecimal("99.995"), DECIMAL, "so large a number");
        assertRefused("hive", "x", DECIMAL, "anything but a number");
        assertRefused("hive", "no", BOOLEAN, "anything but true and false");
        assertRefused("hive", "soon", TIMESTAMP, "anything but a date");
        assertRefused("hive", "abcd", VARCHAR, "a text of 4 characters");
        assertRefused("impala", "éé", VARCHAR, "a text of 4 bytes");
        assertRefused("hive", LocalDate.of(1582, 10, 5), DATE, "a day between");
        assertRefused("impala", LocalDateTime.of(1, 1, 1, 0, 0), TIMESTAMP, "a time before the year 1400");
    }

    @Test
    void noTargetGetsInfinityOrLosesATimeOfDay() {
        assertRefused("hive", LocalDateTime.MAX, TIMESTAMP, "infinity");
        assertRefused("snowflake", LocalDate.of(0, 1, 1), DATE, "infinity, or a year outside");
        assertRefused("snowflake", LocalDateTime.of(2026, 1, 1, 0, 1), DATE, "a time of day");
        assertRefused("bigquery", 2L, BOOLEAN, "a number other than 0 and 1");
        assertThat(cell("bigquery", LocalDateTime.of(2026, 1, 1, 0, 0), DATE))
                .isEqualTo(new InsertValue("CAST(? AS DATE)", "2026-01-01"));
    }

    @Test
    void bigQueryGetsOnlyTextAndNoSeventhPlace() {
        assertThat(cell("bigquery", new BigDecimal("1E-12"), column("BIGNUMERIC", Types.NUMERIC, 0, 0)))
                .isEqualTo(new InsertValue("CAST(? AS BIGNUMERIC)", "0.000000000001"));
        assertThat(cell("bigquery", new byte[] {0, -1}, column("BYTES", Types.VARBINARY, 0, 0)))
                .isEqualTo(new InsertValue("FROM_BASE64(?)", "AP8="));
        assertThat(cell("bigquery", LAST_MOMENT, column("DATETIME", Types.TIMESTAMP, 0, 0)))
                .isEqualTo(new InsertValue("CAST(? AS DATETIME)", "9999-12-31 23:59:59.999999"));
        assertThat(cell("bigquery", LAST_MOMENT, STRING))
                .isEqualTo(new InsertValue("?", "9999-12-31 23:59:59.9999999"));
        assertThat(cell("bigquery", "{}", column("JSON", Types.OTHER, 0, 0)))
                .isEqualTo(new InsertValue("PARSE_JSON(?)", "{}"));
    }

    @Test
    void onlyPostgresCutsWhatSnowflakeKeeps() {
        assertThat(cell("snowflake", new BigDecimal("1E-10"), DECIMAL)).isEqualTo(new InsertValue("?", "0.0000000001"));
        assertThat(cell("snowflake", LAST_MOMENT, TIMESTAMP).parameter()).isEqualTo("9999-12-31 23:59:59.9999999");
        assertThat(cell("postgresql", LAST_MOMENT, TIMESTAMP).parameter()).isEqualTo("9999-12-31 23:59:59.999999");
    }

    private static void assertLiteral(Object value, ResultColumn column, String sql) {
        assertThat(cell("hive", value, column)).isEqualTo(InsertValue.literal(sql));
    }

    private static void assertRefused(String target, Object value, ResultColumn column, String reason) {
        assertThatThrownBy(() -> cell(target, value, column))
                .isInstanceOf(IncompatibilityException.class)
                .hasMessageStartingWith("The column c (%s) can't hold %s", column.typeName(), reason);
    }

    private static InsertValue cell(String target, Object value, ResultColumn column) {
        TargetDialect dialect = TargetDialects.of(target, "SQL Server");
        return dialect.insertValueOf(dialect.coerce(value, column), column);
    }

    private static ResultColumn column(String type, int jdbcType, int size, int scale) {
        return new ResultColumn("c", type, DatabaseTypes.generic().source().columnType(jdbcType, type, size, scale));
    }
}
