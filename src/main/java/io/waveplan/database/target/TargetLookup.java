package io.waveplan.database.target;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Small questions to a target. */
public record TargetLookup(Connection connection) {
    /** The first column of each row. */
    public List<String> values(String sql, String... parameters) throws SQLException {
        try (PreparedStatement query = connection.prepareStatement(sql)) {
            for (int at = 0; at < parameters.length; at++) {
                query.setString(at + 1, parameters[at]);
            }
            try (ResultSet rows = query.executeQuery()) {
                return column(rows, 1);
            }
        }
    }

    boolean any(String sql, String... parameters) throws SQLException {
        return !values(sql, parameters).isEmpty();
    }

    /** Runs a query for an account, a database and a schema. */
    TargetLocation location(String sql) throws SQLException {
        try (Statement query = connection.createStatement();
                ResultSet row = query.executeQuery(sql)) {
            row.next();
            return TargetLocation.of(row.getString(1), row.getString(2), row.getString(3));
        }
    }

    static List<String> column(ResultSet rows, int column) throws SQLException {
        List<String> values = new ArrayList<>();
        while (rows.next()) {
            values.add(rows.getString(column));
        }
        return values;
    }
}
