package io.waveplan.execution.jdbc;

import io.waveplan.connections.Link;
import io.waveplan.estate.Name;
import io.waveplan.execution.dialect.ResultColumn;
import io.waveplan.execution.dialect.SourceTable;
import io.waveplan.execution.dialect.TargetDialect;
import io.waveplan.execution.dialect.TargetName;
import io.waveplan.execution.dialect.UnfitException;
import io.waveplan.projects.model.Target;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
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
        Link source, String from, List<String> sourceColumns, Link target, String to, TargetDialect dialect) {
    private static final String POSTGRES_COMPUTED = """
            select attname from pg_catalog.pg_attribute where attrelid = cast(? as regclass) and attgenerated <> ''""";

    /** A column that is copied: its name for a statement on each side, and what it is on the target. */
    record Column(String from, String to, ResultColumn target) {}

    /** The row counts of both sides. */
    public record Counts(long source, long target) {}

    /** Finds a catalog's table on the source. */
    public static TablePair of(Link source, Name name, Link target, TargetName to, TargetDialect dialect)
            throws SQLException {
        if (Sql.isPostgres(source)) {
            // With this off, a policy that would hide rows is an error.
            source.execute(
                    "SET row_security = off; SET statement_timeout = 0; SET idle_in_transaction_session_timeout = 0");
        }
        String from = SourceTable.sqlName(source.connection(), name);
        List<String> columns = new ArrayList<>(
                columnsOf(source, from).stream().map(ResultColumn::name).toList());
        if (!Sql.isPostgres(source)) {
            // SQL Server's hidden and sparse columns, and Oracle's invisible ones.
            SourceTable.columnNames(source.connection(), name).stream()
                    .filter(declared -> columns.stream().noneMatch(declared::equalsIgnoreCase))
                    .forEach(columns::add);
        }
        return new TablePair(source, from, columns, target, dialect.quote(to), dialect);
    }

    public Counts count() throws SQLException {
        return new Counts(Sql.count(source, ownRows(from)), Sql.count(target, ownRows(to)));
    }

    /** Copies all rows, unless that has been done, and returns how many there are. */
    public long copy(Journal journal) throws SQLException {
        return dialect.target() == Target.POSTGRESQL
                ? new PostgresLoad(this, journal).run()
                : new BatchLoad(this, journal).run();
    }

    /** The names of the triggers that would fire if another program filled a PostgreSQL table. */
    public static List<String> triggersOn(Link target, String table) throws SQLException {
        return PostgresLoad.triggersOf(target, table, true).stream()
                .map(trigger -> trigger.get(1))
                .distinct()
                .toList();
    }

    /** Sets the sequences of a table that another program has filled. */
    public void advanceSequences(Journal journal) throws SQLException {
        if (dialect.target() == Target.POSTGRESQL) {
            Sequences.advanceThoseOf(this, journal);
        }
    }

    boolean isAllPostgres() {
        return Sql.isPostgres(source) && dialect.target() == Target.POSTGRESQL;
    }

    /** Between PostgreSQL databases a partition or an heir is a table of its own, with its own rows. */
    String ownRows(String table) {
        return isAllPostgres() ? "ONLY " + table : table;
    }

    String select(List<Column> columns) {
        return "SELECT %s FROM %s"
                .formatted(columns.stream().map(Column::from).collect(Collectors.joining(", ")), ownRows(from));
    }

    /** Pairs the columns by name, and leaves out those that the target computes. */
    List<Column> columns() throws SQLException {
        List<ResultColumn> present = columnsOf(target, to);
        List<List<String>> computed =
                dialect.target() == Target.POSTGRESQL ? Sql.rows(target, POSTGRES_COMPUTED, to) : List.of();
        List<Column> columns = new ArrayList<>();
        for (String column : sourceColumns) {
            ResultColumn like = likeOf(column, present);
            if (!computed.contains(List.of(like.name()))) {
                columns.add(new Column(
                        SourceTable.quoted(source.connection(), column),
                        dialect.quote(new TargetName("", "", like.name(), null)),
                        like));
            }
        }
        return columns;
    }

    InTheWay holdsOtherRows(long rows) {
        return new InTheWay(String.format(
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
            throw new UnfitException(
                    "%s has no column for %s, whose values would be lost. Add it, and retry.".formatted(to, column));
        }
        return likes.get(0);
    }

    private static List<ResultColumn> columnsOf(Link link, String table) throws SQLException {
        try (Statement query = link.watched(link.connection().createStatement());
                ResultSet none = query.executeQuery("SELECT * FROM %s WHERE 1 = 0".formatted(table))) {
            return ResultColumn.allOf(link.connection(), none.getMetaData());
        }
    }
}
