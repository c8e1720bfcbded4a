package io.waveplan.execution.jdbc;

import io.waveplan.connections.Link;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Small questions to a database. */
final class Sql {
    private Sql() {}

    /** Each row's values as text, with an empty one for null. */
    static List<List<String>> rows(Link link, String sql, String... parameters) throws SQLException {
        try (PreparedStatement query = link.watched(link.connection().prepareStatement(sql))) {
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
    static void execute(Link link, String sql, List<Object> parameters) throws SQLException {
        if (parameters.isEmpty()) {
            link.execute(sql);
            return;
        }
        try (PreparedStatement statement = link.watched(link.connection().prepareStatement(sql))) {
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
    static String value(Link link, String sql, String... parameters) throws SQLException {
        List<List<String>> rows = rows(link, sql, parameters);
        return rows.isEmpty() ? "" : rows.get(0).get(0);
    }

    /** The one number that a query gives. */
    static long number(Link link, String sql) throws SQLException {
        try (Statement query = link.watched(link.connection().createStatement());
                ResultSet result = query.executeQuery(sql)) {
            result.next();
            return result.getLong(1);
        }
    }

    static long count(Link link, String table) throws SQLException {
        // SQL Server's COUNT overflows at 2^31.
        return number(
                link,
                "SELECT %s(*) FROM %s".formatted(link.dialect().equals("sqlserver") ? "COUNT_BIG" : "COUNT", table));
    }

    static boolean isPostgres(Link link) {
        return link.dialect().matches("postgres(ql)?");
    }
}
