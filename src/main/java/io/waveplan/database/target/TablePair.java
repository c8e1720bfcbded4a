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
 * A source's table and its like on the target, each named for a statement on its own server.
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
    public record RowCounts(long source, long target) {}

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

    public RowCounts count() throws SQLException {
        return new RowCounts(source.countRows(ownRows(from)), target.countRows(ownRows(to)));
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
            ResultColumn like = likeOf(column, present);
            if (!generated.contains(like.name())) {
                columns.add(new ColumnPair(
                        SourceTable.quoted(source.jdbc(), column),
                        dialect.quote(new TargetName("", "", like.name(), null)),
                        like));
            }
        }
        return columns;
    }

    public TargetConflictException holdsOtherRows(long rows) {
        return new TargetConflictException(String.format(
                Locale.ROOT,
                "%s holds %,d rows that Waveplan can't account for, so it is left as it is."
                        + " Empty it and retry, or report migrateData as completed to keep them.",
                to,
                rows));
    }

    private ResultColumn likeOf(String column, List<ResultColumn> present) {
        List<ResultColumn> likes =
                present.stream().filter(like -> like.name().equals(column)).toList();
        if (likes.isEmpty()) {
            likes = present.stream()
                    .filter(like -> like.name().equalsIgnoreCase(column) && !sourceColumns.contains(like.name()))
                    .toList();
        }
        if (likes.size() != 1) {
            throw new IncompatibilityException(
                    "%s has no column for %s, whose values would be lost. Add it, and retry.".formatted(to, column));
        }
        return likes.get(0);
    }

    private static List<ResultColumn> columnsOf(DatabaseConnection link, String table) throws SQLException {
        try (Statement query = link.cancellable(link.jdbc().createStatement());
                ResultSet none = query.executeQuery("SELECT * FROM %s WHERE 1 = 0".formatted(table))) {
            return ResultColumn.allOf(link.jdbc(), none.getMetaData());
        }
    }
}
