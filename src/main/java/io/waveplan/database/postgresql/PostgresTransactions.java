package io.waveplan.database.postgresql;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.target.Journal;
import io.waveplan.database.target.Receipt;
import io.waveplan.database.target.TargetDialect;
import io.waveplan.database.target.TargetName;
import io.waveplan.database.target.TransactionalDdl;
import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.sql.ddl.AlterStatement;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.statements.SqlStatement.CreatedObject;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;

/**
 * A PostgreSQL transaction that takes effect once. Its number is written down before it commits, and after a crash the
 * server says whether it did. So the target needs no table of Waveplan's.
 */
record PostgresTransactions(TargetDialect dialect) implements TransactionalDdl {
    /** The server refuses to be asked about a number that it hasn't reached, as after a restore. */
    private static final String STATUS = """
            select case when id < txid_snapshot_xmax(txid_current_snapshot()) then txid_status(id) end
            from (select cast(? as bigint)) asked (id)""";

    /** The states for a table, another object and a function that is there already. */
    private static final Set<String> DUPLICATES = Set.of("42P07", "42710", "42723");

    @Override
    public boolean begin(DatabaseConnection target, Journal journal) throws SQLException {
        // A server doesn't notice a lost machine by itself, and would keep its locks for hours.
        target.execute(
                "SET tcp_keepalives_idle = 30; SET statement_timeout = 0; SET idle_in_transaction_session_timeout = 0");
        target.jdbc().setAutoCommit(false);
        target.execute("SET TRANSACTION ISOLATION LEVEL READ COMMITTED");
        target.queryRows("select pg_advisory_xact_lock(hashtextextended(?, 0))", journal.key());
        long earlier = journal.read().transaction();
        return earlier != 0
                && target.queryValue(STATUS, String.valueOf(earlier)).equals("committed");
    }

    @Override
    public void create(DatabaseConnection target, Journal journal, String sql, CreatedObject object)
            throws SQLException {
        Name table = object.table();
        if (object.type().category().equals("INDEX")
                && table != null
                && !object.name().simple().isEmpty()) {
            TargetName on = dialect.nameOf(new CreatedObject(ObjectType.OTHER, table, null, ""));
            PostgresPartitionIndexes.create(
                    target, journal, sql, dialect.nameOf(object).simple(), dialect.quote(on));
        } else {
            if (object.type().category().equals("POLICY")) {
                PostgresRowSecurity.requireRoles(target, dialect.tokens(sql));
            }
            target.execute(sql);
        }
    }

    /** The server checks a new foreign key by a query, from which a forced policy would hide rows. */
    @Override
    public void execute(DatabaseConnection target, String sql) throws SQLException {
        Tokens statement = dialect.tokens(sql);
        if (AlterStatement.of(statement)
                .filter(AlterStatement::attachesPartition)
                .isPresent()) {
            PostgresPartitionIndexes.attach(target, statement);
            return;
        }
        if (statement.isPhrase(0, "alter", "policy")) {
            PostgresRowSecurity.requireRoles(target, statement);
        }
        List<String> forced =
                statement.contains(Token.REFERENCES) ? PostgresRowSecurity.liftFromNamed(target, statement) : List.of();
        target.execute(sql);
        PostgresRowSecurity.restore(target, forced);
    }

    @Override
    public boolean isDuplicateObject(SQLException e) {
        return DUPLICATES.contains(String.valueOf(e.getSQLState()));
    }

    @Override
    public void commit(DatabaseConnection target, Journal journal, long rows, String sqlDigest) throws SQLException {
        journal.write(
                Receipt.ofTransaction(Long.parseLong(target.queryValue("select txid_current()")), rows, sqlDigest));
        target.jdbc().commit();
    }
}
