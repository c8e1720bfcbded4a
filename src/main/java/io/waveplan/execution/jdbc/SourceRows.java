package io.waveplan.execution.jdbc;

import io.waveplan.connections.Link;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Streams a query's rows as values that any target takes: numbers, booleans, bytes and text. Dates and times are ISO
 * text, and never pass through the JVM's time zone.
 */
final class SourceRows implements AutoCloseable {
    private static final int FETCH_SIZE = 500;
    private static final DateTimeFormatter LOCAL = DateTimeFormatter.ofPattern("uuuu-MM-dd ", Locale.ROOT);

    private final Statement statement;
    private final ResultSet result;
    private final List<Getter> getters = new ArrayList<>();

    @FunctionalInterface
    private interface Getter {
        @Nullable
        Object get() throws SQLException;
    }

    SourceRows(Link source, String select) throws SQLException {
        statement = source.watched(source.connection().createStatement());
        statement.setFetchSize(FETCH_SIZE);
        result = statement.executeQuery(select);
        ResultSetMetaData columns = result.getMetaData();
        for (int at = 1; at <= columns.getColumnCount(); at++) {
            getters.add(getter(
                    at, columns.getColumnType(at), columns.getColumnTypeName(at).toLowerCase(Locale.ROOT), source));
        }
    }

    /** The next row; null after the last. */
    @Nullable
    List<@Nullable Object> next() throws SQLException {
        if (!result.next()) {
            return null;
        }
        List<@Nullable Object> row = new ArrayList<>(getters.size());
        for (Getter getter : getters) {
            Object value = getter.get();
            row.add(result.wasNull() ? null : value);
        }
        return row;
    }

    @Override
    public void close() throws SQLException {
        statement.close();
    }

    /** Drivers give some types the JDBC type of a narrower one, so the name comes first. */
    private Getter getter(int at, int type, String name, Link source) {
        if (type == Types.TIMESTAMP_WITH_TIMEZONE || name.matches("timestamptz|datetimeoffset|timestamp.* time zone")) {
            return () -> text(
                    result.getObject(at, OffsetDateTime.class),
                    time -> text(time.toLocalDateTime())
                            + time.getOffset().getId().replace("Z", "+00:00"));
        }
        if (Sql.isPostgres(source) && name.matches("bit|timetz|money")) {
            return () -> result.getString(at);
        }
        return switch (type) {
            case Types.BOOLEAN, Types.BIT -> () -> result.getBoolean(at);
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> () -> result.getLong(at);
            case Types.NUMERIC, Types.DECIMAL -> () -> result.getBigDecimal(at);
            case Types.REAL -> () -> result.getFloat(at);
            // Oracle's FLOAT is a decimal of up to 38 digits.
            case Types.FLOAT ->
                source.dialect().equals("oracle") ? () -> result.getBigDecimal(at) : () -> result.getDouble(at);
            case Types.DOUBLE -> () -> result.getDouble(at);
            case Types.BINARY, Types.VARBINARY, Types.LONGVARBINARY, Types.BLOB -> () -> result.getBytes(at);
            case Types.DATE -> () -> text(result.getObject(at, LocalDate.class), LocalDate::toString);
            case Types.TIME ->
                () -> text(result.getObject(at, LocalTime.class), DateTimeFormatter.ISO_LOCAL_TIME::format);
            case Types.TIMESTAMP -> () -> text(result.getObject(at, LocalDateTime.class), SourceRows::text);
            default -> () -> result.getString(at);
        };
    }

    private static String text(LocalDateTime time) {
        return LOCAL.format(time) + DateTimeFormatter.ISO_LOCAL_TIME.format(time);
    }

    private static <T> @Nullable String text(@Nullable T value, Function<T, String> form) {
        return value == null ? null : form.apply(value);
    }
}
