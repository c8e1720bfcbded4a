package io.waveplan.execution.jdbc;

import io.waveplan.connections.Link;
import io.waveplan.estate.Name;
import io.waveplan.execution.dialect.SourceTable;
import io.waveplan.execution.dialect.TargetDialect;
import io.waveplan.execution.dialect.TargetName;
import io.waveplan.execution.dialect.UnfitException;
import io.waveplan.projects.model.Target;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A source's table and its like on the target, each named for a statement on its own server.
 *
 * @param sourceColumns the source's columns, as it stores them
 */
public record TablePair(
        Link source, String from, List<String> sourceColumns, Link target, String to, TargetDialect dialect) {
    private static final String POSTGRES_COLUMNS = """
            select attname, attgenerated from pg_catalog.pg_attribute
            where attrelid = cast(? as regclass) and attnum > 0 and not attisdropped order by attnum""";

    /** A column that is copied, named for a statement on each side. */
    record Column(String from, String to) {}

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
        return new TablePair(source, from, columnsOf(source, from), target, dialect.quote(to), dialect);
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
        List<String> present = new ArrayList<>();
        Set<String> computed = new HashSet<>();
        if (dialect.target() == Target.POSTGRESQL) {
            for (List<String> row : Sql.rows(target, POSTGRES_COLUMNS, to)) {
                present.add(row.get(0));
                if (!row.get(1).isEmpty()) {
                    computed.add(row.get(0));
                }
            }
        } else {
            present.addAll(columnsOf(target, to));
        }
        List<Column> columns = new ArrayList<>();
        for (String column : sourceColumns) {
            String like = likeOf(column, present);
            if (!computed.contains(like)) {
                columns.add(new Column(
                        '"' + column.replace("\"", "\"\"") + '"', dialect.quote(new TargetName("", "", like, null))));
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

    private String likeOf(String column, List<String> present) {
        List<String> likes = present.contains(column)
                ? List.of(column)
                : present.stream()
                        .filter(name -> name.equalsIgnoreCase(column) && !sourceColumns.contains(name))
                        .toList();
        if (likes.size() != 1) {
            throw new UnfitException(
                    "%s has no column for %s, whose values would be lost. Add it, and retry.".formatted(to, column));
        }
        return likes.get(0);
    }

    private static List<String> columnsOf(Link link, String table) throws SQLException {
        try (Statement query = link.watched(link.connection().createStatement());
                ResultSet none = query.executeQuery("SELECT * FROM %s WHERE 1 = 0".formatted(table))) {
            ResultSetMetaData columns = none.getMetaData();
            List<String> names = new ArrayList<>();
            // Hive puts the table's name in front.
            boolean qualified = link.dialect().matches("hive2?|cloudera");
            for (int at = 1; at <= columns.getColumnCount(); at++) {
                String label = columns.getColumnLabel(at);
                names.add(qualified ? label.substring(label.lastIndexOf('.') + 1) : label);
            }
            return names;
        }
    }
}
