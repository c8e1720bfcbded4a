package io.waveplan.database.postgresql;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.target.Journal;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.statements.QualifiedName;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.Set;

/** Gives a partition one index for each of its parent's, under the source's name, in whatever order they are deployed. */
final class PostgresPartitionIndexes {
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

    /**
     * The statements by which an index that the server has made for a partition takes the place, name and comments of
     * a loose one that is just like it. Each parameter is the index or table that is attached.
     */
    private static final String REPLACEMENTS = """
            with described as (
                select i.*, c.relname, c.relnamespace, c.relispartition, k.oid as key,
                       replace(pg_get_indexdef(c.oid), ' INDEX ' || quote_ident(c.relname) || ' ON ', ' ON ') as shape
                from pg_catalog.pg_index i join pg_catalog.pg_class c on c.oid = i.indexrelid
                left join pg_catalog.pg_constraint k on k.conrelid = i.indrelid and k.conindid = c.oid and k.contype <> 'f'
                where i.indrelid = coalesce((select indrelid from pg_catalog.pg_index where indexrelid = to_regclass(?)), to_regclass(?)))
            select distinct on (made.indexrelid) concat_ws('; ',
                case when loose.key is null then 'DROP INDEX ' || loose.indexrelid::regclass
                     else format('ALTER TABLE %s DROP CONSTRAINT %I', loose.indrelid::regclass, loose.relname) end,
                format('ALTER INDEX %s RENAME TO %I', made.indexrelid::regclass, loose.relname),
                format('COMMENT ON INDEX %s IS %L', loose.indexrelid::regclass, obj_description(loose.indexrelid, 'pg_class')),
                case when loose.key is not null then format('COMMENT ON CONSTRAINT %I ON %s IS %L',
                    loose.relname, loose.indrelid::regclass, obj_description(loose.key, 'pg_constraint')) end)
            from described loose join described made on made.shape = loose.shape and made.relispartition
            where not loose.relispartition and (made.key is null) = (loose.key is null)
              and (loose.indexrelid = to_regclass(?) or (loose.indisexclusion and loose.indrelid = to_regclass(?)))
            order by made.indexrelid, loose.indexrelid""";

    private PostgresPartitionIndexes() {}

    /**
     * Runs an ALTER that attaches a table or an index. The server has made a partition's index by itself if the table
     * was attached before its own came, and it never takes a partition's exclusion constraint for its parent's.
     */
    static void attach(DatabaseConnection target, Tokens alter) throws SQLException {
        String child = String.join(
                ".", QualifiedName.at(alter, alter.find(0, Token.ATTACH) + 2).parts());
        boolean ofTable = alter.is(1, Token.TABLE);
        if (ofTable) {
            target.execute(alter.sql());
        }
        for (String replacement : target.queryColumn(REPLACEMENTS, child, child, child, child)) {
            target.execute(replacement);
        }
        if (!ofTable) {
            target.execute(alter.sql());
        }
    }

    /**
     * A dump makes a partitioned table's index {@code ON ONLY} that table, and it is invalid until each partition's own
     * has been attached. The waves may bring these in any order.
     *
     * @param index as it is stored
     * @param table as a statement has it
     */
    static void create(DatabaseConnection target, Journal journal, String sql, String index, String table)
            throws SQLException {
        if (target.hasRows(INHERITED, table, index)) {
            journal.log("The index of its parent table has made it already.");
            return;
        }
        target.execute(sql);
        for (String attachment : target.queryColumn(ATTACHMENTS, table, index)) {
            attachIfAlike(target, journal, attachment);
        }
    }

    /** Only the server can say whether two definitions match. */
    private static void attachIfAlike(DatabaseConnection target, Journal journal, String sql) throws SQLException {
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
