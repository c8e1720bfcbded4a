package io.waveplan.database;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Small questions to a database. */
public final class SqlQueries {
    private SqlQueries() {}

    /** Each row's values as text, with an empty one for null. */
    public static List<List<String>> rows(DatabaseConnection link, String sql, String... parameters)
            throws SQLException {
        try (PreparedStatement query = link.cancellable(link.jdbc().prepareStatement(sql))) {
            for (int at = 0; at < parameters.length; at++) {
                query.setString(at + 1, parameters[at]);
            }
            try (ResultSet result = query.executeQuery()) {
                List<List<String>> rows = new ArrayList<>();
                while (result.next()) {
                    List<String> row = new ArrayList<>();
                    for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
                        row.add(Objects.toString(result.getString(column), ""));
                    }
                    rows.add(row);
                }
                return rows;
            }
        }
    }

    /** Without parameters nothing is prepared, so that no driver takes a question mark in the text for one. */
    public static void execute(DatabaseConnection link, String sql, List<Object> parameters) throws SQLException {
        if (parameters.isEmpty()) {
            link.execute(sql);
            return;
        }
        try (PreparedStatement statement = link.cancellable(link.jdbc().prepareStatement(sql))) {
            for (int at = 0; at < parameters.size(); at++) {
                if (parameters.get(at) instanceof byte[] bytes) {
                    statement.setBytes(at + 1, bytes);
                } else {
                    statement.setObject(at + 1, parameters.get(at));
                }
            }
            statement.executeUpdate();
        }
    }

    /** The first value; empty if there is none. */
    public static String value(DatabaseConnection link, String sql, String... parameters) throws SQLException {
        List<List<String>> rows = rows(link, sql, parameters);
        return rows.isEmpty() ? "" : rows.get(0).get(0);
    }

    /** The one number that a query gives. */
    public static long number(DatabaseConnection link, String sql) throws SQLException {
        try (Statement query = link.cancellable(link.jdbc().createStatement());
                ResultSet result = query.executeQuery(sql)) {
            result.next();
            return result.getLong(1);
        }
    }

    public static long count(DatabaseConnection link, String table) throws SQLException {
        // SQL Server's COUNT overflows at 2^31.
        return number(
                link,
                "SELECT %s(*) FROM %s".formatted(link.dialect().equals("sqlserver") ? "COUNT_BIG" : "COUNT", table));
    }

    public static boolean isPostgres(DatabaseConnection link) {
        return link.dialect().matches("postgres(ql)?");
    }
}
