package io.waveplan.database.postgresql;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.target.Journal;
import io.waveplan.database.target.Receipt;
import java.sql.SQLException;

/**
 * A PostgreSQL transaction that takes effect once. Its number is written down before it commits, and after a crash the
 * server says whether it did. So the target needs no table of Waveplan's.
 */
record IdempotentTransaction(DatabaseConnection target, Journal journal) {
    /** The server refuses to be asked about a number that it hasn't reached, as after a restore. */
    private static final String STATUS = """
            select case when id < txid_snapshot_xmax(txid_current_snapshot()) then txid_status(id) end
            from (select cast(? as bigint)) asked (id)""";

    /** Waits for the session of an earlier attempt to end, and returns whether that one committed. */
    boolean begin() throws SQLException {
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

    void commit(long rows) throws SQLException {
        journal.write(Receipt.ofTransaction(Long.parseLong(target.queryValue("select txid_current()")), rows));
        target.jdbc().commit();
    }
}
