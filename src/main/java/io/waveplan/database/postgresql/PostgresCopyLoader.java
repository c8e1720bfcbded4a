package io.waveplan.database.postgresql;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.source.RowValues;
import io.waveplan.database.source.SourceRows;
import io.waveplan.database.target.Journal;
import io.waveplan.database.target.LoadProgress;
import io.waveplan.database.target.TableLoader;
import io.waveplan.database.target.TablePair;
import io.waveplan.database.target.TablePair.ColumnPair;
import io.waveplan.estate.Name;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;
import org.postgresql.copy.CopyManager;
import org.postgresql.copy.CopyOut;

/** Fills an empty PostgreSQL table by COPY in one transaction, so it ends with all of the rows or with none. */
record PostgresCopyLoader(PostgresTransactions transactions) implements TableLoader {
    private static final int BUFFER_BYTES = 1 << 16;

    /** The forms of text in which every value reads back as it was, whatever each server's own settings are. */
    private static final String EXACT_TEXT =
            "SET intervalstyle = postgres; SET extra_float_digits = 3; SET lc_monetary = 'C'; SET xmloption = content;"
                    + " SET timezone = 'UTC'; SET array_nulls = on";

    /**
     * The driver's names of types whose binary form is the same in every database and version. A server takes it in about
     * a third less time than text. Others hold numbers of their own database, or have no such form.
     */
    private static final Set<String> BINARY_TYPES = Set.of(
            "bool int2 int4 int8 smallserial serial bigserial numeric float4 float8 text varchar bpchar bytea uuid json jsonb date time timestamp timestamptz"
                    .split(" "));

    /** Those of a partitioned table are on its partitions, which get the rows. */
    private static final String TRIGGERS = """
            select format('ALTER TABLE ONLY %s', tgrelid::regclass), quote_ident(tgname),
                   case tgenabled when 'A' then 'ALWAYS' when 'R' then 'REPLICA' end
            from pg_catalog.pg_trigger t join pg_catalog.pg_class c on c.oid = tgrelid, cast(? as regclass) filled
            where not tgisinternal and tgenabled <> 'D'
              and (tgrelid = filled or (cast(? as boolean) and tgrelid in (select relid from pg_partition_tree(filled))))""";

    private static final String GENERATED_COLUMNS =
            "select attname from pg_catalog.pg_attribute where attrelid = cast(? as regclass) and attgenerated <> ''";
    private static final String RELATION_KIND =
            "select relkind from pg_catalog.pg_class where oid = cast(? as regclass)";

    @Override
    public long load(TablePair table, Journal journal) throws SQLException {
        DatabaseConnection target = table.target();
        String ownRows = routesRows(table) ? table.to() : "ONLY " + table.to();
        boolean committed = transactions.begin(target, journal);
        // Others may read it meanwhile, but nobody can add a row between the look and the commit.
        target.execute("SET row_security = off; LOCK TABLE %s IN EXCLUSIVE MODE".formatted(ownRows));
        List<String> forced = PostgresRowSecurity.lift(target, table.to());
        long rows = target.countRows(ownRows);
        if (rows == 0) {
            rows = fill(table, journal);
            PostgresRowSecurity.restore(target, forced);
            transactions.commit(target, journal, rows, "");
        } else if (committed && rows == journal.read().rowsInFlight()) {
            target.jdbc().rollback();
            journal.log("An interrupted attempt had committed the rows.");
        } else {
            throw table.conflictWithRows(rows);
        }
        target.jdbc().setAutoCommit(true);
        advanceSequences(table, journal);
        return rows;
    }

    /** Between PostgreSQL databases a partition or an inheriting table is copied as a table of its own. */
    @Override
    public String ownRows(DatabaseConnection source, String table) {
        return PostgresType.isTypeOf(source) ? "ONLY " + table : table;
    }

    @Override
    public List<String> generatedColumns(DatabaseConnection target, String table) throws SQLException {
        return target.queryColumn(GENERATED_COLUMNS, table);
    }

    @Override
    public List<String> enabledTriggers(DatabaseConnection target, String table) throws SQLException {
        return triggersOf(target, table, true).stream()
                .map(EnabledTrigger::name)
                .distinct()
                .toList();
    }

    @Override
    public void advanceSequences(TablePair table, Journal journal) throws SQLException {
        DatabaseConnection target = table.target();
        target.jdbc().setAutoCommit(false);
        List<String> forced = PostgresRowSecurity.lift(target, table.to());
        PostgresSequences.advanceAll(table, journal);
        PostgresRowSecurity.restore(target, forced);
        target.jdbc().commit();
        if (PostgresType.isTypeOf(table.source())) {
            new PostgresLargeObjects(table, journal).copyAndCompare();
        }
        target.jdbc().setAutoCommit(true);
    }

    @Override
    public void revealRows(DatabaseConnection target, String table) throws SQLException {
        target.jdbc().setAutoCommit(false);
        target.execute("SET LOCAL row_security = off");
        PostgresRowSecurity.lift(target, table);
    }

    @Override
    public void copySequence(
            DatabaseConnection source, Name from, DatabaseConnection target, String to, Journal journal)
            throws SQLException {
        PostgresSequences.copyState(source, from, target, to, journal);
    }

    /**
     * A trigger that would fire for a new row.
     *
     * @param alterTable the start of a statement that changes it
     * @param mode ALWAYS, REPLICA or empty
     */
    private record EnabledTrigger(String alterTable, String name, String mode) {}

    private static List<EnabledTrigger> triggersOf(DatabaseConnection target, String table, boolean withPartitions)
            throws SQLException {
        return target.queryRows(TRIGGERS, table, String.valueOf(withPartitions)).stream()
                .map(row -> new EnabledTrigger(row.get(0), row.get(1), row.get(2)))
                .toList();
    }

    /** Whether the copy fills the target's partitions too, as the source has none that are copied by themselves. */
    private static boolean routesRows(TablePair table) throws SQLException {
        return !PostgresType.isTypeOf(table.source())
                || (isPartitioned(table.target(), table.to()) && !isPartitioned(table.source(), table.from()));
    }

    private static boolean isPartitioned(DatabaseConnection side, String table) throws SQLException {
        return side.queryValue(RELATION_KIND, table).equals("p");
    }

    /** No other session sees the triggers turned off, as they are on again before the commit. */
    private static long fill(TablePair table, Journal journal) throws SQLException {
        DatabaseConnection target = table.target();
        List<ColumnPair> columns = table.columns();
        boolean sameVendor = PostgresType.isTypeOf(table.source());
        if (sameVendor && isPartitioned(table.source(), table.from())) {
            journal.log("Its rows are those of its partitions.");
            return 0;
        }
        List<EnabledTrigger> triggers = triggersOf(target, table.to(), routesRows(table));
        for (EnabledTrigger trigger : triggers) {
            target.execute("%s DISABLE TRIGGER %s".formatted(trigger.alterTable(), trigger.name()));
        }
        target.execute(EXACT_TEXT);
        String list = columns.stream().map(ColumnPair::to).collect(Collectors.joining(", "));
        String format =
                sameVendor && columns.stream().allMatch(PostgresCopyLoader::hasOneBinaryForm) ? " (FORMAT binary)" : "";
        String copy = "COPY %s %s FROM STDIN%s".formatted(table.to(), list.isEmpty() ? "" : "(" + list + ")", format);
        CopyBuffer buffer = new CopyBuffer(copyApi(target).copyIn(copy), new LoadProgress(journal));
        long rows;
        try {
            if (sameVendor) {
                pipe(table.source(), "COPY (%s) TO STDOUT%s".formatted(table.select(columns), format), buffer);
            } else {
                convert(table, columns, buffer);
            }
            rows = buffer.end();
        } finally {
            buffer.cancelIfActive();
        }
        target.execute("SET CONSTRAINTS ALL IMMEDIATE");
        for (EnabledTrigger trigger : triggers) {
            target.execute("%s ENABLE %s TRIGGER %s".formatted(trigger.alterTable(), trigger.mode(), trigger.name()));
        }
        return rows;
    }

    private static boolean hasOneBinaryForm(ColumnPair column) {
        return column.source().typeName().equals(column.target().typeName())
                && BINARY_TYPES.contains(column.source().typeName());
    }

    /** The rows are never parsed. The sockets' buffers keep both servers busy, so one thread is enough. */
    private static void pipe(DatabaseConnection source, String copy, CopyBuffer buffer) throws SQLException {
        source.execute(EXACT_TEXT);
        CopyOut out = copyApi(source).copyOut(copy);
        try {
            for (byte[] row = out.readFromCopy(); row != null; row = out.readFromCopy()) {
                buffer.add(row);
            }
        } finally {
            if (out.isActive()) {
                // Nothing else frees a connection that is in the middle of a COPY.
                source.abandon();
            }
        }
    }

    private static void convert(TablePair table, List<ColumnPair> columns, CopyBuffer buffer) throws SQLException {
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
                buffer.add(line.toString().getBytes(UTF_8));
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

    private static CopyManager copyApi(DatabaseConnection connection) throws SQLException {
        return connection.jdbc().unwrap(PGConnection.class).getCopyAPI();
    }

    /** Sends rows in large messages, where the source gives one for each. */
    private static final class CopyBuffer {
        private final CopyIn in;
        private final ByteBuffer buffer = ByteBuffer.allocate(BUFFER_BYTES);
        private final LoadProgress progress;
        private int buffered;

        CopyBuffer(CopyIn in, LoadProgress progress) {
            this.in = in;
            this.progress = progress;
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

        void cancelIfActive() {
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
