package io.waveplan.database.teradata;

import io.waveplan.database.CatalogDialect;
import io.waveplan.database.ColumnType;
import io.waveplan.database.ColumnType.TypeFamily;
import io.waveplan.database.DatabaseType;
import io.waveplan.database.ErrorCodes;
import io.waveplan.database.SourceDialect;
import io.waveplan.sql.lexer.SqlDialect;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Teradata. */
public final class TeradataType extends DatabaseType {
    public TeradataType() {
        super("teradata", "Teradata");
    }

    @Override
    public SqlDialect sqlDialect() {
        return TeradataSyntax.DIALECT;
    }

    @Override
    public Optional<CatalogDialect> catalog() {
        return Optional.of(new CatalogDialect(
                TeradataType.class, Pattern.compile("[\\p{L}_$][\\p{L}\\d_$#]*"), "SELECT on the views of DBC", 500));
    }

    @Override
    public SourceDialect source() {
        return new TeradataSourceDialect();
    }

    @Override
    public ErrorCodes errorCodes() {
        return new ErrorCodes(Set.of(8017), Set.of(3523, 3524, 5315));
    }

    /** Its session is in ASCII otherwise, which loses every other letter. */
    @Override
    protected Map<String, String> driverProperties(String connectionDialect) {
        return Map.of("CHARSET", "UTF8");
    }

    @Override
    protected List<String> keywords() {
        return List.of("teradata");
    }

    private static final class TeradataSourceDialect extends SourceDialect {
        /** What the driver reports for a NUMBER without a precision. */
        private static final int FLOATING_PRECISION = 40;

        @Override
        protected ColumnType decimal(int precision, int scale) {
            return precision == FLOATING_PRECISION
                    ? ColumnType.of(TypeFamily.DECIMAL)
                    : super.decimal(precision, scale);
        }
    }
}
