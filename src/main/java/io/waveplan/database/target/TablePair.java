package io.waveplan.database.target;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.IncompatibilityException;
import io.waveplan.database.SourceDialect;
import io.waveplan.database.source.ResultColumn;
import io.waveplan.database.source.SourceTable;
import io.waveplan.estate.Name;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * A source's table and its counterpart on the target, each named for a statement on its own server.
 *
 * @param sourceColumns the source's columns, as it stores them
 */
public record TablePair(
        DatabaseConnection source,
        String from,
        List<String> sourceColumns,
        DatabaseConnection target,
        String to,
        TargetDialect dialect) {
    /** A column that is copied: its name for a statement on each side, and what it is on the target. */
    public record ColumnPair(String from, String to, ResultColumn target) {}

    /** The row counts of both sides. */
    public record TableCounts(long source, long target) {}

    /** Finds a catalog's table on the source. */
    public static TablePair of(
            DatabaseConnection source, Name name, DatabaseConnection target, TargetName to, TargetDialect dialect)
            throws SQLException {
        SourceDialect sourceDialect = source.type().source();
        sourceDialect.prepareForCopy(source);
        String from = SourceTable.sqlName(source.jdbc(), name);
        List<String> columns = new ArrayList<>(
                columnsOf(source, from).stream().map(ResultColumn::name).toList());
        if (sourceDialect.hasHiddenColumns()) {
            SourceTable.columnNames(source.jdbc(), name).stream()
                    .filter(declared -> columns.stream().noneMatch(declared::equalsIgnoreCase))
                    .forEach(columns::add);
        }
        return new TablePair(source, from, columns, target, dialect.quote(to), dialect);
    }

    public TableCounts count() throws SQLException {
        return new TableCounts(source.countRows(ownRows(from)), target.countRows(ownRows(to)));
    }

    /** Copies all rows, unless that has been done, and returns how many there are. */
    public long copy(Journal journal, Clock clock) throws SQLException {
        return dialect.loader().load(this, journal, clock);
    }

    /** Sets the sequences of a table that another program has filled. */
    public void advanceSequences(Journal journal) throws SQLException {
        dialect.loader().advanceSequences(this, journal);
    }

    private String ownRows(String table) {
        return dialect.loader().ownRows(source, table);
    }

    public String select(List<ColumnPair> columns) {
        return "SELECT %s FROM %s"
                .formatted(columns.stream().map(ColumnPair::from).collect(Collectors.joining(", ")), ownRows(from));
    }

    /** Pairs the columns by name, and leaves out those that the target computes. */
    public List<ColumnPair> columns() throws SQLException {
        List<ResultColumn> present = columnsOf(target, to);
        List<String> generated = dialect.loader().generatedColumns(target, to);
        List<ColumnPair> columns = new ArrayList<>();
        for (String column : sourceColumns) {
            ResultColumn match = matchOf(column, present);
            if (!generated.contains(match.name())) {
                columns.add(new ColumnPair(
                        SourceTable.quoted(source.jdbc(), column),
                        dialect.quote(new TargetName("", "", match.name(), null)),
                        match));
            }
        }
        return columns;
    }

    public TargetConflictException conflictWithRows(long rows) {
        return new TargetConflictException(String.format(
                Locale.ROOT,
                "%s holds %,d rows that Waveplan can't account for, so it is left as it is."
                        + " Empty it and retry, or report migrateData as completed to keep them.",
                to,
                rows));
    }

    private ResultColumn matchOf(String column, List<ResultColumn> present) {
        List<ResultColumn> matches =
                present.stream().filter(match -> match.name().equals(column)).toList();
        if (matches.isEmpty()) {
            matches = present.stream()
                    .filter(match -> match.name().equalsIgnoreCase(column) && !sourceColumns.contains(match.name()))
                    .toList();
        }
        if (matches.size() != 1) {
            throw new IncompatibilityException(
                    "%s has no column for %s, whose values would be lost. Add it, and retry.".formatted(to, column));
        }
        return matches.get(0);
    }

    private static List<ResultColumn> columnsOf(DatabaseConnection connection, String table) throws SQLException {
        try (Statement query = connection.cancellable(connection.jdbc().createStatement());
                ResultSet none = query.executeQuery("SELECT * FROM %s WHERE 1 = 0".formatted(table))) {
            return ResultColumn.allOf(connection.jdbc(), none.getMetaData());
        }
    }
}
