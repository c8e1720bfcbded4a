package io.waveplan.database.target;

import static java.util.stream.Collectors.joining;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.source.ResultColumn;
import io.waveplan.database.source.SourceRows;
import io.waveplan.database.target.TablePair.ColumnPair;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Fills an empty table by INSERTs of many rows, on a target that may have no transactions. The count that each INSERT
 * leads to is written down first. A table that has exactly such a count holds the rows of an interrupted attempt, and is
 * emptied for a new one, as the source gives its rows in no fixed order. As a count is weak proof, it holds only for an
 * hour, and never for a copy that came to its end.
 */
final class BatchInsertLoader implements TableLoader {
    /** BigQuery takes 10,000 parameters. */
    private static final int MAX_VALUES = 10_000;

    /** What Snowflake advises for a statement with its values. BigQuery takes 10 MB, and Impala 16. */
    private static final int MAX_CHARACTERS = 1 << 20;

    private static final Duration COUNT_VALIDITY = Duration.ofHours(1);

    @Override
    public long load(TablePair table, Journal journal, Clock clock) throws SQLException {
        DatabaseConnection target = table.target();
        if (!target.jdbc().getAutoCommit()) {
            // A Snowflake account may have turned it off, and the rows would then go with the connection.
            target.jdbc().setAutoCommit(true);
        }
        List<ColumnPair> columns = table.columns();
        long present = target.countRows(table.to());
        if (present > 0) {
            Receipt receipt = journal.read();
            if (receipt.hasAllRows() && present == receipt.rows()) {
                journal.log("An interrupted attempt had brought all of the rows.");
                return present;
            }
            if (!accountsFor(receipt, present, clock.instant())) {
                throw table.conflictWithRows(present);
            }
            journal.log(String.format(Locale.ROOT, "Removing the %,d rows of an earlier attempt.", present));
            target.execute("TRUNCATE TABLE " + table.to());
        }
        journal.write(Receipt.NONE);
        LoadProgress progress = new LoadProgress(journal);
        try (SourceRows rows = new SourceRows(table.source(), table.select(columns))) {
            List<List<InsertValue>> batch = new ArrayList<>();
            long characters = 0;
            for (List<@Nullable Object> row = rows.next(); row != null; row = rows.next()) {
                List<InsertValue> values = valuesOf(row, columns, table.dialect());
                long size = values.stream().mapToLong(InsertValue::size).sum();
                boolean full = (batch.size() + 1) * columns.size() > MAX_VALUES || characters + size > MAX_CHARACTERS;
                if (full && !batch.isEmpty()) {
                    insert(table, columns, batch, journal, progress, clock);
                    batch.clear();
                    characters = 0;
                }
                batch.add(values);
                characters += size;
            }
            if (!batch.isEmpty()) {
                insert(table, columns, batch, journal, progress, clock);
            }
        }
        journal.write(Receipt.ofAllRows(progress.rows()));
        return progress.rows();
    }

    private static boolean accountsFor(Receipt receipt, long present, Instant now) {
        Instant counted = receipt.countedAt();
        return counted != null
                && counted.plus(COUNT_VALIDITY).isAfter(now)
                && (present == receipt.rows() || present == receipt.rowsInFlight());
    }

    private static List<InsertValue> valuesOf(
            List<@Nullable Object> row, List<ColumnPair> columns, TargetDialect dialect) {
        List<InsertValue> values = new ArrayList<>(row.size());
        for (Object value : row) {
            ResultColumn column = columns.get(values.size()).target();
            values.add(value == null ? InsertValue.NULL : dialect.insertValueOf(dialect.coerce(value, column), column));
        }
        return values;
    }

    private static void insert(
            TablePair table,
            List<ColumnPair> columns,
            List<List<InsertValue>> batch,
            Journal journal,
            LoadProgress progress,
            Clock clock)
            throws SQLException {
        String sql = "INSERT INTO %s (%s) VALUES %s"
                .formatted(
                        table.to(),
                        columns.stream().map(ColumnPair::to).collect(joining(", ")),
                        batch.stream()
                                .map(row -> row.stream().map(InsertValue::sql).collect(joining(", ", "(", ")")))
                                .collect(joining(", ")));
        List<Object> parameters = batch.stream()
                .flatMap(List::stream)
                .flatMap(value -> Stream.ofNullable(value.parameter()))
                .toList();
        journal.write(Receipt.ofRows(progress.rows(), progress.rows() + batch.size(), clock.instant()));
        table.target().execute(sql, parameters);
        progress.add(batch.size());
    }
}
