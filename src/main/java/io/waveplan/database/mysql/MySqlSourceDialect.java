package io.waveplan.database.mysql;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.generic.GenericSourceDialect;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.IntStream;

/** MySQL and MariaDB as a source of rows. */
final class MySqlSourceDialect extends GenericSourceDialect {
    @Override
    public String quote(String stored) {
        return '`' + stored.replace("`", "``") + '`';
    }

    /** MariaDB's information_schema hides constraints from a login that may only read the table. */
    @Override
    public List<String> unlistedChecks(DatabaseConnection source, String table) throws SQLException {
        Tokens tokens = Tokens.strict(
                source.queryRows("SHOW CREATE TABLE " + table).get(0).get(1), MySqlSyntax.DIALECT);
        return IntStream.range(0, tokens.size())
                .filter(at -> tokens.is(at, Token.CHECK) && tokens.is(at + 1, Token.OPEN_PAREN))
                .mapToObj(at -> tokens.text(at, Math.min(tokens.after(at + 1), tokens.size()) - 1))
                .toList();
    }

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
