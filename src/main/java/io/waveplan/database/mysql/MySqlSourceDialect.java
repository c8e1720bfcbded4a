package io.waveplan.database.mysql;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.generic.GenericSourceDialect;
import java.sql.SQLException;

/** MySQL and MariaDB as a source of rows. */
final class MySqlSourceDialect extends GenericSourceDialect {

    /**
     * A TIMESTAMP is shown in the session's zone, where the hour that autumn repeats would stand for two instants. A
     * server's own limit on a SELECT would hide rows from the copy and from the comparison alike.
     */
    @Override
    public void prepareForCopy(DatabaseConnection source) throws SQLException {
        source.execute("SET time_zone = '+00:00', sql_select_limit = 18446744073709551615");
    }
}
