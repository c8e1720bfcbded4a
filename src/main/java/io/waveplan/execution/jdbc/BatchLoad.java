package io.waveplan.execution.jdbc;

import static java.util.stream.Collectors.joining;

import io.waveplan.connections.Link;
import io.waveplan.execution.dialect.Cell;
import io.waveplan.execution.dialect.ResultColumn;
import io.waveplan.execution.dialect.TargetDialect;
import io.waveplan.execution.jdbc.TablePair.Column;
import java.sql.SQLException;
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
record BatchLoad(TablePair table, Journal journal) {
    /** BigQuery takes 10,000 parameters. */
    private static final int MOST_VALUES = 10_000;

    /** What Snowflake advises for a statement with its values. BigQuery takes 10 MB, and Impala 16. */
    private static final int MOST_CHARACTERS = 1 << 20;

    private static final Duration COUNT_HOLDS = Duration.ofHours(1);

    long run() throws SQLException {
        Link target = table.target();
        if (!target.connection().getAutoCommit()) {
            // A Snowflake account may have turned it off, and the rows would then go with the connection.
            target.connection().setAutoCommit(true);
        }
        List<Column> columns = table.columns();
        long present = Sql.count(target, table.to());
        if (present > 0) {
            Receipt receipt = journal.read();
            if (receipt.hasAllRows() && present == receipt.rows()) {
                journal.log("An interrupted attempt had brought all of the rows.");
                return present;
            }
            if (!accountsFor(receipt, present)) {
                throw table.holdsOtherRows(present);
            }
            journal.log(String.format(Locale.ROOT, "Removing the %,d rows of an earlier attempt.", present));
            target.execute("TRUNCATE TABLE " + table.to());
        }
        journal.write(Receipt.NONE);
        Tally tally = new Tally(journal);
        try (SourceRows rows = new SourceRows(table.source(), table.select(columns))) {
            List<List<Cell>> batch = new ArrayList<>();
            long characters = 0;
            for (List<@Nullable Object> row = rows.next(); row != null; row = rows.next()) {
                List<Cell> cells = cellsOf(row, columns);
                long size = cells.stream().mapToLong(Cell::size).sum();
                boolean full = (batch.size() + 1) * columns.size() > MOST_VALUES || characters + size > MOST_CHARACTERS;
                if (full && !batch.isEmpty()) {
                    insert(columns, batch, tally);
                    batch.clear();
                    characters = 0;
                }
                batch.add(cells);
                characters += size;
            }
            if (!batch.isEmpty()) {
                insert(columns, batch, tally);
            }
        }
        journal.write(Receipt.ofAllRows(tally.rows()));
        return tally.rows();
    }

    private static boolean accountsFor(Receipt receipt, long present) {
        Instant counted = receipt.countedAt();
        return counted != null
                && counted.plus(COUNT_HOLDS).isAfter(Instant.now())
                && (present == receipt.rows() || present == receipt.rowsInFlight());
    }

    private List<Cell> cellsOf(List<@Nullable Object> row, List<Column> columns) {
        TargetDialect dialect = table.dialect();
        List<Cell> cells = new ArrayList<>(row.size());
        for (Object value : row) {
            ResultColumn column = columns.get(cells.size()).target();
            cells.add(value == null ? Cell.NULL : dialect.cellOf(dialect.fitted(value, column), column));
        }
        return cells;
    }

    private void insert(List<Column> columns, List<List<Cell>> batch, Tally tally) throws SQLException {
        String sql = "INSERT INTO %s (%s) VALUES %s"
                .formatted(
                        table.to(),
                        columns.stream().map(Column::to).collect(joining(", ")),
                        batch.stream()
                                .map(row -> row.stream().map(Cell::sql).collect(joining(", ", "(", ")")))
                                .collect(joining(", ")));
        List<Object> parameters = batch.stream()
                .flatMap(List::stream)
                .flatMap(cell -> Stream.ofNullable(cell.parameter()))
                .toList();
        journal.write(Receipt.ofRows(tally.rows(), tally.rows() + batch.size()));
        Sql.execute(table.target(), sql, parameters);
        tally.add(batch.size());
    }
}
