package io.waveplan.database.target;

import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.DatabaseType;
import io.waveplan.database.DatabaseTypes;
import io.waveplan.database.IncompatibilityException;
import io.waveplan.database.SourceDialect;
import io.waveplan.database.source.ResultColumn;
import io.waveplan.database.source.SourceTable;
import io.waveplan.estate.Name;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A source's table and its counterpart on the target, each named for a statement on its own server.
 *
 * @param name what the catalog calls the source's
 * @param sourceColumns the source's columns, as it stores them
 */
public record TablePair(
        DatabaseConnection source,
        Name name,
        String from,
        List<String> sourceColumns,
        DatabaseConnection target,
        String to,
        TargetDialect dialect) {
    /** A column's name for a statement on each side, and what it is there. */
    public record ColumnPair(String from, ResultColumn source, String to, ResultColumn target) {}

    /** Finds a catalog's table on the source. */
    public static TablePair of(
            DatabaseConnection source, Name name, DatabaseConnection target, TargetName to, TargetDialect dialect)
            throws SQLException {
        SourceDialect sourceDialect = source.type().source();
        sourceDialect.prepareForCopy(source);
        prepareAsItsDriverSays(source);
        String from = SourceTable.sqlName(source.jdbc(), name);
        List<String> columns = new ArrayList<>(
                columnsOf(source, "*", from).stream().map(ResultColumn::name).toList());
        if (sourceDialect.hasHiddenColumns()) {
            SourceTable.columnNames(source.jdbc(), name).stream()
                    .filter(declared -> columns.stream().noneMatch(declared::equalsIgnoreCase))
                    .forEach(columns::add);
        }
        return new TablePair(source, name, from, columns, target, dialect.quote(to), dialect);
    }

    /**
     * Compares the contents of both sides. It may leave a transaction open on the target, which must not be committed.
     *
     * @param accepted the losses that the source's values may have suffered
     */
    public TableComparison compare(Set<LossKind> accepted) throws SQLException {
        dialect.loader().revealRows(target, to);
        return new TableComparer(this, accepted).compare();
    }

    /** Copies all rows, unless that has been done, and returns how many there are. */
    public long copy(Journal journal) throws SQLException {
        return dialect.loader().load(this, journal);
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

    /** The columns that are copied: all but those that the target computes. */
    public List<ColumnPair> columns() throws SQLException {
        List<String> generated = dialect.loader().generatedColumns(target, to);
        return allColumns().stream()
                .filter(column -> !generated.contains(column.target().name()))
                .toList();
    }

    /** Pairs each of the source's columns with the target's of that name. */
    List<ColumnPair> allColumns() throws SQLException {
        List<String> names = new ArrayList<>();
        for (String column : sourceColumns) {
            names.add(SourceTable.quoted(source.jdbc(), column));
        }
        List<ResultColumn> typed = names.isEmpty() ? List.of() : columnsOf(source, String.join(", ", names), from);
        List<ResultColumn> present = columnsOf(target, "*", to);
        List<ColumnPair> columns = new ArrayList<>();
        for (int at = 0; at < names.size(); at++) {
            ResultColumn match = matchOf(sourceColumns.get(at), present);
            columns.add(new ColumnPair(
                    names.get(at), typed.get(at), dialect.quote(new TargetName("", "", match.name(), null)), match));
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

    /** A server that is configured under another dialect may still hide rows in its vendor's way. */
    private static void prepareAsItsDriverSays(DatabaseConnection source) throws SQLException {
        DatabaseType reported = DatabaseTypes.forServer(source.jdbc());
        try {
            if (!reported.equals(source.type())) {
                reported.source().prepareForCopy(source);
            }
        } catch (SQLException e) {
            // It only speaks that vendor's protocol.
            if (!source.jdbc().getAutoCommit()) {
                source.jdbc().rollback();
            }
        }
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

    private static List<ResultColumn> columnsOf(DatabaseConnection connection, String list, String table)
            throws SQLException {
        try (Statement query = connection.cancellable(connection.jdbc().createStatement());
                ResultSet none = query.executeQuery("SELECT %s FROM %s WHERE 1 = 0".formatted(list, table))) {
            return ResultColumn.allOf(connection.jdbc(), none.getMetaData());
        }
    }
}
