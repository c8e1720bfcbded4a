package io.waveplan.database.mysql;

import io.waveplan.database.DatabaseType;
import io.waveplan.database.SourceDialect;
import io.waveplan.sql.lexer.SqlDialect;
import java.util.Map;

/** MySQL and MariaDB. */
public final class MySqlType extends DatabaseType {
    public MySqlType() {
        super("mysql", "MySQL", "mariadb");
    }

    @Override
    public SqlDialect sqlDialect() {
        return MySqlSyntax.DIALECT;
    }

    @Override
    public SourceDialect source() {
        return new MySqlSourceDialect();
    }

    /** Otherwise a FLOAT comes as a text of six digits, and MySQL's driver holds the whole result. */
    @Override
    protected Map<String, String> driverProperties(String connectionDialect) {
        return Map.of(connectionDialect.equals("mariadb") ? "useServerPrepStmts" : "useCursorFetch", "true");
    }
}
