package io.waveplan.database.sqlserver;

import io.waveplan.database.CatalogDialect;
import io.waveplan.database.DatabaseType;
import io.waveplan.database.ErrorCodes;
import io.waveplan.database.SourceDialect;
import io.waveplan.sql.lexer.SqlDialect;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Microsoft SQL Server. */
public final class SqlServerType extends DatabaseType {
    public SqlServerType() {
        super("sqlserver", "SQL Server");
    }

    @Override
    public SqlDialect sqlDialect() {
        return SqlServerSyntax.DIALECT;
    }

    @Override
    public Optional<CatalogDialect> catalog() {
        // A statement takes 2,100 parameters.
        return Optional.of(new CatalogDialect(
                SqlServerType.class,
                Pattern.compile("[\\p{L}_][\\p{L}\\d_$@#]*"),
                "VIEW DEFINITION and SELECT on sys.sql_expression_dependencies in each database",
                500));
    }

    @Override
    public SourceDialect source() {
        return new SqlServerSourceDialect();
    }

    @Override
    public ErrorCodes errorCodes() {
        return new ErrorCodes(Set.of(18456, 18470, 18486, 18487, 18488), Set.of(229, 297, 300, 916, 4060));
    }

    @Override
    protected List<String> keywords() {
        return List.of("sqlserver", "mssql", "tsql", "transact");
    }

    @Override
    protected int keywordPriority() {
        return 1;
    }

    private static final class SqlServerSourceDialect extends SourceDialect {
        @Override
        public boolean namesDatabases() {
            return true;
        }

        @Override
        public String quote(String stored) {
            return "[" + stored.replace("]", "]]") + "]";
        }

        /** COUNT overflows at 2^31. */
        @Override
        public String countFunction() {
            return "COUNT_BIG";
        }
    }
}
