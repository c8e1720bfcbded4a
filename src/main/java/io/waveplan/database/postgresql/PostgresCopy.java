package io.waveplan.database.postgresql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.SqlQueries;
import io.waveplan.database.source.RowValues;
import io.waveplan.database.source.SourceRows;
import io.waveplan.database.target.Journal;
import io.waveplan.database.target.LoadProgress;
import io.waveplan.database.target.TablePair;
import io.waveplan.database.target.TablePair.ColumnPair;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.copy.CopyManager;
import org.postgresql.copy.CopyOut;

/** Fills an empty PostgreSQL table by COPY in one transaction, so it ends with all of the rows or with none. */
public record PostgresCopy(TablePair table, Journal journal) {
    private static final int BUFFER_BYTES = 1 << 16;

    /** The forms of text in which every value reads back as it was, whatever each server's own settings are. */
    private static final String EXACT_TEXT =
            "SET intervalstyle = postgres; SET extra_float_digits = 3; SET lc_monetary = 'C'; SET xmloption = content";

    /** Those of a partitioned table are on its partitions, which get the rows. */
    private static final String TRIGGERS = """
            select format('ALTER TABLE ONLY %s', tgrelid::regclass), quote_ident(tgname),
                   case tgenabled when 'A' then 'ALWAYS' when 'R' then 'REPLICA' end
            from pg_catalog.pg_trigger t join pg_catalog.pg_class c on c.oid = tgrelid, cast(? as regclass) filled
            where not tgisinternal and tgenabled <> 'D'
              and (tgrelid = filled or (cast(? as boolean) and tgrelid in (select relid from pg_partition_tree(filled))))""";

    public long run() throws SQLException {
        DatabaseConnection target = table.target();
        PostgresTransaction once = new PostgresTransaction(target, journal);
        boolean committed = once.begin();
        // Others may read it meanwhile, but nobody can add a row between the look and the commit.
        target.execute("SET row_security = off; LOCK TABLE %s IN EXCLUSIVE MODE".formatted(table.ownRows(table.to())));
        long rows = SqlQueries.count(target, table.ownRows(table.to()));
        if (rows == 0) {
            rows = fill();
            once.commit(rows);
        } else if (committed && rows == journal.read().rowsInFlight()) {
            journal.log("An interrupted attempt had committed the rows.");
        } else {
            throw table.holdsOtherRows(rows);
        }
        target.jdbc().setAutoCommit(true);
        PostgresSequences.advanceThoseOf(table, journal);
        return rows;
    }

    /** The triggers that would fire for a row that is put into a table. */
    public static List<List<String>> triggersOf(DatabaseConnection target, String table, boolean withPartitions)
            throws SQLException {
        return SqlQueries.rows(target, TRIGGERS, table, String.valueOf(withPartitions));
    }

    /** No other session sees the triggers turned off, as they are on again before the commit. */
    private long fill() throws SQLException {
        DatabaseConnection target = table.target();
        List<ColumnPair> columns = table.columns();
        if (table.isAllPostgres()
                && SqlQueries.value(
                                table.source(),
                                "select relkind from pg_catalog.pg_class where oid = cast(? as regclass)",
                                table.from())
                        .equals("p")) {
            journal.log("Its rows are those of its partitions.");
            return 0;
        }
        List<List<String>> triggers = triggersOf(target, table.to(), !table.isAllPostgres());
        for (List<String> trigger : triggers) {
            target.execute("%s DISABLE TRIGGER %s".formatted(trigger.get(0), trigger.get(1)));
        }
        target.execute(EXACT_TEXT);
        String list = columns.stream().map(ColumnPair::to).collect(Collectors.joining(", "));
        CopyBuffer feed = new CopyBuffer(copying(target)
                .copyIn("COPY %s %s FROM STDIN".formatted(table.to(), list.isEmpty() ? "" : "(" + list + ")")));
        long rows;
        try {
            if (table.isAllPostgres()) {
                pipe(table.select(columns), feed);
            } else {
                convert(columns, feed);
            }
            rows = feed.end();
        } finally {
            feed.abandon();
        }
        target.execute("SET CONSTRAINTS ALL IMMEDIATE");
        for (List<String> trigger : triggers) {
            target.execute("%s ENABLE %s TRIGGER %s".formatted(trigger.get(0), trigger.get(2), trigger.get(1)));
        }
        return rows;
    }

    /** The rows are never parsed. The sockets' buffers keep both servers busy, so one thread is enough. */
    private void pipe(String select, CopyBuffer feed) throws SQLException {
        table.source().execute(EXACT_TEXT);
        CopyOut out = copying(table.source()).copyOut("COPY (%s) TO STDOUT".formatted(select));
        try {
            for (byte[] row = out.readFromCopy(); row != null; row = out.readFromCopy()) {
                feed.add(row);
            }
        } finally {
            if (out.isActive()) {
                // Nothing else frees a connection that is in the middle of a COPY.
                table.source().abandon();
            }
        }
    }

    private void convert(List<ColumnPair> columns, CopyBuffer feed) throws SQLException {
        try (SourceRows rows = new SourceRows(table.source(), table.select(columns))) {
            for (List<@Nullable Object> row = rows.next(); row != null; row = rows.next()) {
                StringJoiner line = new StringJoiner("\t", "", "\n");
                for (int at = 0; at < columns.size(); at++) {
                    Object value = row.get(at);
                    line.add(
                            value == null
                                    ? "\\N"
                                    : field(table.dialect()
                                            .coerce(value, columns.get(at).target())));
                }
                feed.add(line.toString().getBytes(UTF_8));
            }
        }
    }

    /** A value in COPY's text format. */
    private static String field(Object value) {
        if (value instanceof byte[]) {
            return "\\\\x" + RowValues.text(value);
        }
        if (value instanceof Boolean truth) {
            // A column of bits takes these too.
            return truth ? "1" : "0";
        }
        return RowValues.text(value)
                .replace("\\", "\\\\")
                .replace("\t", "\\t")
                .replace("\n", "\\n")
                .replace("\r", "\\r");
    }

    private static CopyManager copying(DatabaseConnection link) throws SQLException {
        return link.jdbc().unwrap(PGConnection.class).getCopyAPI();
    }

    /** Sends rows in large messages, where the source gives one for each. */
    private final class CopyBuffer {
        private final CopyIn in;
        private final ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES);
        private final LoadProgress progress = new LoadProgress(journal);
        private int buffered;

        CopyBuffer(CopyIn in) {
            this.in = in;
        }

        void add(byte[] row) throws SQLException {
            if (row.length > buffer.remaining()) {
                flush();
            }
            buffered++;
            if (row.length > buffer.remaining()) {
                in.writeToCopy(row, 0, row.length);
            } else {
                buffer.put(row);
            }
        }

        long end() throws SQLException {
            flush();
            return in.endCopy();
        }

        void abandon() {
            try {
                if (in.isActive()) {
                    in.cancelCopy();
                }
            } catch (SQLException e) {
                // The failure that ended the copy is the one to tell of.
            }
        }

        private void flush() throws SQLException {
            in.writeToCopy(buffer.array(), 0, buffer.position());
            progress.add(buffered);
            buffer.clear();
            buffered = 0;
        }
    }
}
