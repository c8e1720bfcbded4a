package io.waveplan.database.postgresql;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.SqlQueries;
import io.waveplan.database.target.Journal;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.List;
import java.util.Set;

/**
 * Creates a PostgreSQL index, within a transaction. A dump makes a partitioned table's {@code ON ONLY} that table, and
 * it is invalid until each partition's own has been attached. The waves may bring these in any order.
 */
public record PartitionIndexes(DatabaseConnection target, Journal journal) {

    private static final String INHERITED = """
            select 1 from pg_catalog.pg_index i join pg_catalog.pg_class c on c.oid = i.indexrelid
            where i.indrelid = to_regclass(?) and c.relname = ? and c.relispartition""";

    /** Each invalid index with each loose one on a partition of its table, where one of the two is the new one. */
    private static final String ATTACHMENTS = """
            select format('ALTER INDEX %s ATTACH PARTITION %s', whole.indexrelid::regclass, part.indexrelid::regclass)
            from pg_catalog.pg_index own join pg_catalog.pg_class named on named.oid = own.indexrelid
            join pg_catalog.pg_inherits h on own.indrelid in (h.inhparent, h.inhrelid)
            join pg_catalog.pg_index whole on whole.indrelid = h.inhparent and not whole.indisvalid
            join pg_catalog.pg_index part on part.indrelid = h.inhrelid
            join pg_catalog.pg_class loose on loose.oid = part.indexrelid and not loose.relispartition
            where own.indrelid = to_regclass(?) and named.relname = ?
              and own.indexrelid in (whole.indexrelid, part.indexrelid)""";

    /** The states for two definitions that differ, a place that is taken, and a table that only inherits. */
    private static final Set<String> NO_PAIR = Set.of("42P17", "55000", "42809");

    /** Takes the index's name as it is stored, and its table's as a statement has it. */
    public void create(String sql, String index, String table) throws SQLException {
        if (!SqlQueries.rows(target, INHERITED, table, index).isEmpty()) {
            journal.log("The index of its parent table has made it already.");
            return;
        }
        target.execute(sql);
        for (List<String> attachment : SqlQueries.rows(target, ATTACHMENTS, table, index)) {
            attachIfAlike(attachment.get(0));
        }
    }

    /** Only the server can say whether two definitions match. */
    private void attachIfAlike(String sql) throws SQLException {
        Savepoint before = target.jdbc().setSavepoint();
        try {
            target.execute(sql);
            journal.log(sql + ";");
        } catch (SQLException e) {
            if (!NO_PAIR.contains(String.valueOf(e.getSQLState()))) {
                throw e;
            }
            target.jdbc().rollback(before);
        }
    }
}
