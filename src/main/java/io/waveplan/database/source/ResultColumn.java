package io.waveplan.database.source;

import io.waveplan.database.ColumnType;
import io.waveplan.database.DatabaseTypes;
import io.waveplan.database.IncompatibilityException;
import io.waveplan.database.SourceDialect;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A column of a query's result, on a source or a target.
 *
 * @param name as its server stores it
 * @param typeName its server's word for its type
 */
public record ResultColumn(String name, String typeName, ColumnType type) {
    public static List<ResultColumn> allOf(Connection connection, ResultSetMetaData result) throws SQLException {
        SourceDialect dialect = DatabaseTypes.forServer(connection).source();
        List<ResultColumn> columns = new ArrayList<>();
        for (int at = 1; at <= result.getColumnCount(); at++) {
            String typeName = result.getColumnTypeName(at);
            columns.add(new ResultColumn(
                    dialect.columnName(result.getColumnName(at)),
                    typeName,
                    dialect.columnType(
                            result.getColumnType(at), typeName, result.getPrecision(at), result.getScale(at))));
        }
        return columns;
    }

    /** Its type's name in capitals, without a size. */
    public String typeWord() {
        return typeName.replaceAll("\\(.*\\)", "").toUpperCase(Locale.ROOT);
    }

    /** The failure of a copy that would change a value. */
    public IncompatibilityException cannotHold(String value) {
        return new IncompatibilityException(
                "The column %s (%s) can't hold %s. Mend the source's rows or the column's type, and retry."
                        .formatted(name, typeName, value));
    }
}
