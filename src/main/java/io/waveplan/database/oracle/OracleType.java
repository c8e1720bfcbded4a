package io.waveplan.database.oracle;

import io.waveplan.database.CatalogDialect;
import io.waveplan.database.ColumnType;
import io.waveplan.database.ColumnType.TypeFamily;
import io.waveplan.database.DatabaseType;
import io.waveplan.database.ErrorCodes;
import io.waveplan.database.SourceDialect;
import io.waveplan.sql.lexer.SqlDialect;
import java.sql.Types;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Oracle Database. */
public final class OracleType extends DatabaseType {
    public OracleType() {
        super("oracle", "Oracle");
    }

    @Override
    public SqlDialect sqlDialect() {
        return OracleSyntax.DIALECT;
    }

    @Override
    public Optional<CatalogDialect> catalog() {
        return Optional.of(new CatalogDialect(
                OracleType.class,
                Pattern.compile("\\p{Lu}[\\p{Lu}\\d_$#]*"),
                "CREATE SESSION and SELECT_CATALOG_ROLE",
                500));
    }

    @Override
    public SourceDialect source() {
        return new OracleSourceDialect();
    }

    @Override
    public ErrorCodes errorCodes() {
        return new ErrorCodes(Set.of(1005, 1017, 28000, 28001), Set.of(942, 1031, 1045));
    }

    @Override
    protected List<String> keywords() {
        return List.of("oracle");
    }

    private static final class OracleSourceDialect extends SourceDialect {
        /** What the driver reports for a NUMBER that keeps any number of decimal places. */
        private static final int FLOATING_SCALE = -127;

        /** A DATE has a time of day. */
        @Override
        protected ColumnType typeByName(String name, int jdbcType, int size, int scale) {
            return name.equals("date")
                    ? ColumnType.of(TypeFamily.TIMESTAMP)
                    : super.typeByName(name, jdbcType, size, scale);
        }

        /** A FLOAT is a NUMBER. */
        @Override
        protected ColumnType typeByCode(int jdbcType, int size, int scale) {
            return jdbcType == Types.FLOAT
                    ? ColumnType.of(TypeFamily.DECIMAL)
                    : super.typeByCode(jdbcType, size, scale);
        }

        @Override
        protected ColumnType decimal(int precision, int scale) {
            return scale == FLOATING_SCALE ? ColumnType.of(TypeFamily.DECIMAL) : super.decimal(precision, scale);
        }

        @Override
        protected String fold(String word) {
            return word.toUpperCase(Locale.ROOT);
        }
    }
}
