package io.waveplan.database.target;

import static java.util.stream.Collectors.joining;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.source.ResultColumn;
import io.waveplan.database.source.SourceRows;
import io.waveplan.database.target.TablePair.ColumnPair;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Fills an empty table by INSERTs of many rows, on a target that may have no transactions. The count and checksum that
 * each INSERT leads to are written down first. A table that has exactly those holds the rows of an interrupted attempt, and
 * is emptied for a new one, as the source gives its rows in no fixed order. Any other rows are left alone.
 */
final class BatchInsertLoader implements TableLoader {
    /** BigQuery takes 10,000 parameters. */
    private static final int MAX_VALUES = 10_000;

    /** What Snowflake advises for a statement with its values. BigQuery takes 10 MB, and Impala 16. */
    private static final int MAX_CHARACTERS = 1 << 20;

    @Override
    public long load(TablePair table, Journal journal) throws SQLException {
        DatabaseConnection target = table.target();
        if (!target.jdbc().getAutoCommit()) {
            // A Snowflake account may have turned it off, and the rows would then go with the connection.
            target.jdbc().setAutoCommit(true);
        }
        List<ColumnPair> columns = table.columns();
        // With every loss applied, a row sums up as the target stores it.
        StreamedChecksums checksums = new StreamedChecksums(table, columns, EnumSet.allOf(LossKind.class));
        long present = target.countRows(table.to());
        if (present > 0) {
            Receipt receipt = journal.read();
            if (receipt.hasAllRows() && present == receipt.rows()) {
                journal.log("An interrupted attempt had brought all of the rows.");
                return present;
            }
            if (!holdsOnlyOwnRows(receipt, present, checksums)) {
                throw table.conflictWithRows(present);
            }
            journal.log(String.format(
                    Locale.ROOT, "Removing the %,d rows of an earlier attempt, whose checksum they have.", present));
            target.execute("TRUNCATE TABLE " + table.to());
        }
        journal.write(Receipt.NONE);
        LoadProgress progress = new LoadProgress(journal);
        try (SourceRows rows = new SourceRows(table.source(), table.select(columns))) {
            List<List<InsertValue>> batch = new ArrayList<>();
            long characters = 0;
            long sumSent = 0;
            long sumRead = 0;
            for (List<@Nullable Object> row = rows.next(); row != null; row = rows.next()) {
                List<InsertValue> values = valuesOf(row, columns, table.dialect());
                long size = values.stream().mapToLong(InsertValue::size).sum();
                boolean full = (batch.size() + 1) * columns.size() > MAX_VALUES || characters + size > MAX_CHARACTERS;
                if (full && !batch.isEmpty()) {
                    insert(table, columns, batch, journal, progress, sumSent, sumRead);
                    sumSent = sumRead;
                    batch.clear();
                    characters = 0;
                }
                batch.add(values);
                characters += size;
                sumRead += checksums.hashOfSourceRow(row);
            }
            if (!batch.isEmpty()) {
                insert(table, columns, batch, journal, progress, sumSent, sumRead);
            }
        }
        journal.write(Receipt.ofAllRows(progress.rows()));
        return progress.rows();
    }

    private static boolean holdsOnlyOwnRows(Receipt receipt, long present, StreamedChecksums checksums)
            throws SQLException {
        // The count only saves reading a table that can't be the attempt's.
        return (present == receipt.rows() || present == receipt.rowsInFlight())
                && checksums.ofTarget(ChecksumScan.WHOLE_TABLE).values().stream()
                        .anyMatch(receipt::describes);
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
            long sumBefore,
            long sumAfter)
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
        journal.write(Receipt.ofRows(progress.rows(), sumBefore, progress.rows() + batch.size(), sumAfter));
        table.target().execute(sql, parameters);
        progress.add(batch.size());
    }
}
