package io.waveplan.database.postgresql;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.DetailedText;
import io.waveplan.database.IncompatibilityException;
import io.waveplan.database.source.SourceQuery;
import io.waveplan.database.source.SourceTable;
import io.waveplan.database.target.Journal;
import io.waveplan.database.target.TablePair;
import io.waveplan.estate.Name;
import java.sql.SQLException;
import java.util.List;

/** Sets the sequences of a PostgreSQL target so that they give no number twice. None is ever set back. */
final class PostgresSequences {
    /** Each sequence that a column owns or takes its default from: its name, the column, and whether that is a whole number. */
    private static final String OF_TABLE = """
            select distinct format('%s.%I', s.relnamespace::regnamespace, s.relname), a.attname, quote_ident(a.attname),
                   a.atttypid in ('int2'::regtype, 'int4'::regtype, 'int8'::regtype, 'numeric'::regtype), a.attidentity
            from pg_catalog.pg_attribute a,
            lateral (select objid from pg_catalog.pg_depend
                     where refclassid = 'pg_class'::regclass and refobjid = a.attrelid and refobjsubid = a.attnum
                       and classid = refclassid
                     union
                     select d.refobjid from pg_catalog.pg_attrdef f
                     join pg_catalog.pg_depend d on d.classid = f.tableoid and d.objid = f.oid
                     where f.adrelid = a.attrelid and f.adnum = a.attnum and d.refclassid = 'pg_class'::regclass) used (oid)
            join pg_catalog.pg_class s on s.oid = used.oid and s.relkind = 'S'
            where a.attrelid = cast(? as regclass) and a.attnum > 0""";

    private static final String READABLE = """
            select format('%s.%I', relnamespace::regnamespace, relname) from pg_catalog.pg_class
            where oid = to_regclass(?) and case relkind when 'S' then has_sequence_privilege(oid, 'SELECT') end""";

    /** A sequence that hasn't been used takes any value, so that one which was restarted or has wrapped is kept too. */
    private static final String ADVANCE = """
            select setval(q.seqrelid, w.value, w.called)
            from %s s, pg_catalog.pg_sequence q, (select cast(? as bigint), cast(? as boolean)) w (value, called)
            where q.seqrelid = cast(? as regclass) and w.value between q.seqmin and q.seqmax
              and (sign(q.seqincrement) * (w.value::numeric - s.last_value) > 0
                   or (not s.is_called and s.last_value in (q.seqstart, w.value)))""";

    private PostgresSequences() {}

    /** Gives a sequence the state of the source's, if its vendor can be asked. */
    static void copyState(DatabaseConnection source, Name name, DatabaseConnection target, String to, Journal journal)
            throws SQLException {
        String from = SourceTable.sqlName(source.jdbc(), name);
        if (PostgresType.isTypeOf(source)) {
            if (!copyIfReadable(source, from, target, to, journal)) {
                throw unreadable(from);
            }
        } else if (SourceQuery.SEQUENCE_STATE.isKnownTo(source.type())) {
            List<String> state = SourceQuery.SEQUENCE_STATE.run(source, name).stream()
                    .findFirst()
                    .orElseThrow(() -> unreadable(from));
            advance(target, to, state.get(0), state.get(1), journal);
        }
    }

    /** Takes each sequence's state from the source or, failing that, from the furthest value in its column. */
    static void advanceAll(TablePair table, Journal journal) throws SQLException {
        DatabaseConnection target = table.target();
        List<List<String>> identities = SourceQuery.IDENTITY_STATE.run(table.source(), table.name());
        for (List<String> row : target.queryRows(OF_TABLE, table.to())) {
            String sequence = row.get(0);
            boolean copied = PostgresType.isTypeOf(table.source())
                    && copyIfReadable(
                            table.source(),
                            nameOnSource(sequence, row.get(1), !row.get(4).isEmpty(), table),
                            target,
                            sequence,
                            journal);
            for (List<String> identity : identities) {
                if (identity.get(0).equalsIgnoreCase(row.get(1))) {
                    if (identity.get(1).isEmpty()) {
                        throw unreadable("of " + table.from());
                    }
                    advance(target, sequence, identity.get(1), identity.get(2), journal);
                }
            }
            if (!copied && row.get(3).equals("t")) {
                boolean rises = target.queryValue(
                                "select seqincrement > 0 from pg_catalog.pg_sequence where seqrelid = cast(? as regclass)",
                                sequence)
                        .equals("t");
                String furthest = target.queryValue("select cast(%s(%s) as bigint) from %s"
                        .formatted(rises ? "max" : "min", row.get(2), table.to()));
                if (!furthest.isEmpty()) {
                    advance(target, sequence, furthest, "t", journal);
                }
            }
        }
    }

    private static IncompatibilityException unreadable(String sequence) {
        return new IncompatibilityException(
                "The source's login can't read the sequence %s. Grant it SELECT, and retry.".formatted(sequence));
    }

    private static String nameOnSource(String sequence, String column, boolean identity, TablePair table)
            throws SQLException {
        String own = identity && table.sourceColumns().contains(column)
                ? table.source().queryValue("select pg_get_serial_sequence(?, ?)", table.from(), column)
                : "";
        return own.isEmpty() ? sequence : own;
    }

    private static boolean copyIfReadable(
            DatabaseConnection source, String from, DatabaseConnection target, String to, Journal journal)
            throws SQLException {
        String readable = source.queryValue(READABLE, from);
        if (!readable.isEmpty()) {
            List<String> state = source.queryRows("select last_value, is_called from " + readable)
                    .get(0);
            advance(target, to, state.get(0), state.get(1), journal);
        }
        return !readable.isEmpty();
    }

    private static void advance(
            DatabaseConnection target, String sequence, String value, String called, Journal journal)
            throws SQLException {
        if (target.hasRows(ADVANCE.formatted(sequence), value, called, sequence)) {
            journal.log(
                    new DetailedText("Set the sequence %s.".formatted(sequence), "It stands at %s.".formatted(value)));
        }
    }
}
