package io.waveplan.execution.jdbc;

import io.waveplan.connections.Link;
import io.waveplan.execution.jdbc.TablePair.Column;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Fills an empty table by INSERTs of many rows, on a target that may have no transactions. The count that each INSERT
 * leads to is written down first. A table that has exactly such a count holds the rows of an interrupted attempt, and is
 * emptied for a new one, as the source gives its rows in no fixed order. As a count is weak proof, it holds only for an
 * hour, and never for a copy that came to its end.
 */
record BatchLoad(TablePair table, Journal journal) {
    /** BigQuery takes 10,000 parameters, and a request of 10 MB. */
    private static final int MOST_VALUES = 10_000;

    private static final int MOST_CHARACTERS = 1 << 20;

    private static final Duration COUNT_HOLDS = Duration.ofHours(1);

    long run() throws SQLException {
        Link target = table.target();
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
            List<@Nullable Object> values = new ArrayList<>();
            long characters = 0;
            for (List<@Nullable Object> row = rows.next(); row != null; row = rows.next()) {
                values.addAll(row);
                characters += row.stream().mapToLong(BatchLoad::sizeOf).sum();
                if (values.size() + row.size() > MOST_VALUES || characters > MOST_CHARACTERS) {
                    insert(columns, values, tally);
                    values.clear();
                    characters = 0;
                }
            }
            if (!values.isEmpty()) {
                insert(columns, values, tally);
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

    private void insert(List<Column> columns, List<@Nullable Object> values, Tally tally) throws SQLException {
        int rows = values.size() / columns.size();
        StringJoiner tuples = new StringJoiner(", ");
        for (int start = 0; start < values.size(); start += columns.size()) {
            // A null needs no type where it isn't a parameter.
            tuples.add(values.subList(start, start + columns.size()).stream()
                    .map(value -> value == null ? "NULL" : "?")
                    .collect(Collectors.joining(", ", "(", ")")));
        }
        String sql = "INSERT INTO %s (%s) VALUES %s"
                .formatted(table.to(), columns.stream().map(Column::to).collect(Collectors.joining(", ")), tuples);
        try (PreparedStatement insert =
                table.target().watched(table.target().connection().prepareStatement(sql))) {
            int parameter = 0;
            for (Object value : values) {
                if (value instanceof byte[] bytes) {
                    insert.setBytes(++parameter, bytes);
                } else if (value != null) {
                    insert.setObject(++parameter, value);
                }
            }
            journal.write(Receipt.ofRows(tally.rows(), tally.rows() + rows));
            insert.executeUpdate();
        }
        tally.add(rows);
    }

    private static long sizeOf(@Nullable Object value) {
        return value instanceof byte[] bytes ? bytes.length : value instanceof String text ? text.length() : Long.BYTES;
    }
}
