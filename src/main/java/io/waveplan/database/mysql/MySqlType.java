package io.waveplan.database.mysql;

import io.waveplan.database.DatabaseType;
import java.util.Map;

/** MySQL and MariaDB. Their tables are read as those of any JDBC source. */
public final class MySqlType extends DatabaseType {
    public MySqlType() {
        super("mysql", "MySQL", "mariadb");
    }

    /** Otherwise a FLOAT comes as a text of six digits, and MySQL's driver holds the whole result. */
    @Override
    protected Map<String, String> driverProperties(String connectionDialect) {
        return Map.of(connectionDialect.equals("mariadb") ? "useServerPrepStmts" : "useCursorFetch", "true");
    }
}
