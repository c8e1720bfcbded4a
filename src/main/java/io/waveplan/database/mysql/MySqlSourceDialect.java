package io.waveplan.database.mysql;

import io.waveplan.database.generic.GenericSourceDialect;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;

/** MySQL and MariaDB as a source of rows. */
final class MySqlSourceDialect extends GenericSourceDialect {

    /**
     * A TIMESTAMP is shown in the session's zone, where the hour that autumn repeats would stand for two instants. A
     * server's own limit on a SELECT would hide columns and rows from the copy and from the comparison alike.
     */
    @Override
    protected void enforceReadOnly(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("SET time_zone = '+00:00', sql_select_limit = 18446744073709551615");
        }
    }
}
