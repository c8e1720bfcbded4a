package io.waveplan.database.source;

import io.waveplan.database.ColumnType;
import io.waveplan.database.DatabaseConnection;
import io.waveplan.database.IncompatibilityException;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Streams a query's rows as {@link RowValues}. One that its driver would hand over changed fails the copy. */
public final class SourceRows implements AutoCloseable {
    /** A driver holds all rows of a fetch. The first is small, and the largest row so far sizes each later one. */
    private static final int FIRST_FETCH_ROWS = 8;

    private static final int MAX_FETCH_ROWS = 1000;
    private static final long MAX_FETCH_BYTES = 8 << 20;

    private static final Pattern NOT_BOOLEAN = Pattern.compile("-\\d+|[2-9]|\\d\\d+");

    private final PreparedStatement statement;
    private final ResultSet result;
    private final List<ResultColumn> columns;
    private final boolean textIfUnreadable;
    private long largestRow;

    public SourceRows(DatabaseConnection source, String select) throws SQLException {
        this(source, select, false);
    }

    private SourceRows(DatabaseConnection source, String select, boolean textIfUnreadable) throws SQLException {
        this.textIfUnreadable = textIfUnreadable;
        statement = source.cancellable(source.jdbc().prepareStatement(select));
        statement.setFetchSize(FIRST_FETCH_ROWS);
        result = statement.executeQuery();
        columns = ResultColumn.allOf(source.jdbc(), result.getMetaData());
    }

    /** For either side's rows. A value that would fail a copy comes as its text, as other means may have copied it. */
    public static SourceRows forComparing(DatabaseConnection side, String select) throws SQLException {
        return new SourceRows(side, select, true);
    }

    /** The next row; null after the last. */
    public @Nullable List<@Nullable Object> next() throws SQLException {
        if (!result.next()) {
            return null;
        }
        List<@Nullable Object> row = new ArrayList<>(columns.size());
        long size = 1;
        for (int at = 1; at <= columns.size(); at++) {
            Object value = valueAt(at);
            row.add(value);
            size += sizeOf(value);
        }
        if (size > largestRow) {
            largestRow = size;
            resizeFetches();
        }
        return row;
    }

    @Override
    public void close() throws SQLException {
        statement.close();
    }

    private @Nullable Object valueAt(int at) throws SQLException {
        try {
            Object value = read(at);
            if (value == null && !result.wasNull()) {
                throw unreadable(at, "a value that its driver can't give as text");
            }
            return result.wasNull() ? null : value;
        } catch (IncompatibilityException | SQLException e) {
            String text = textIfUnreadable ? result.getString(at) : null;
            if (text == null) {
                throw e;
            }
            return text;
        }
    }

    private @Nullable Object read(int at) throws SQLException {
        return switch (columns.get(at - 1).type().family()) {
            case BOOLEAN -> readBoolean(at);
            case SMALLINT, INTEGER, BIGINT -> result.getLong(at);
            case DECIMAL -> readDecimal(at);
            case REAL -> result.getFloat(at);
            case DOUBLE -> result.getDouble(at);
            // The source ignores the padding in comparisons, and a target without CHAR would not.
            case CHAR -> StringUtils.stripEnd(result.getString(at), " ");
            case TEXT, AS_TEXT, UUID -> result.getString(at);
            case BINARY -> result.getBytes(at);
            case DATE -> readTemporal(at, LocalDate.class);
            case TIME -> readTime(at);
            case TIMESTAMP -> readTemporal(at, LocalDateTime.class);
            case TIMESTAMP_WITH_ZONE -> readTemporal(at, OffsetDateTime.class);
            case UNKNOWN ->
                result.getMetaData().getColumnType(at) == Types.VARBINARY ? result.getBytes(at) : result.getString(at);
        };
    }

    /** MySQL's boolean is a small number, and any but 0 would read as true. */
    private boolean readBoolean(int at) throws SQLException {
        String text = result.getString(at);
        if (text != null && NOT_BOOLEAN.matcher(text).matches()) {
            throw unreadable(at, "a number other than 0 and 1");
        }
        return result.getBoolean(at);
    }

    /** A table that was mapped from a wrong scale would round the number. */
    private @Nullable BigDecimal readDecimal(int at) throws SQLException {
        BigDecimal number = result.getBigDecimal(at);
        ColumnType type = columns.get(at - 1).type();
        if (number != null && type.size() > 0 && number.stripTrailingZeros().scale() > type.scale()) {
            throw unreadable(at, "more decimal places than its driver declares");
        }
        return number;
    }

    /** MySQL's date of zeros would read as null. */
    private @Nullable Object readTemporal(int at, Class<?> type) throws SQLException {
        Object value = result.getObject(at, type);
        if (value == null && result.getString(at) != null) {
            throw unreadable(at, "a date that no calendar has");
        }
        return value;
    }

    /** Drivers wrap a time past midnight around, and some cut the seconds short in the text or in the object. */
    private @Nullable LocalTime readTime(int at) throws SQLException {
        String text = result.getString(at);
        try {
            return text == null ? null : ObjectUtils.max(LocalTime.parse(text), result.getObject(at, LocalTime.class));
        } catch (DateTimeParseException e) {
            throw unreadable(at, "a time that isn't between 00:00 and 23:59");
        }
    }

    private void resizeFetches() throws SQLException {
        try {
            result.setFetchSize((int) Math.max(1, Math.min(MAX_FETCH_ROWS, MAX_FETCH_BYTES / largestRow)));
        } catch (SQLFeatureNotSupportedException e) {
            // Such a driver chooses for itself.
        }
    }

    private IncompatibilityException unreadable(int at, String value) {
        ResultColumn column = columns.get(at - 1);
        return new IncompatibilityException(
                "The source's column %s (%s) holds %s. Mend its rows and retry, or copy them by other means and report it."
                        .formatted(column.name(), column.typeName(), value));
    }

    private static long sizeOf(@Nullable Object value) {
        return value instanceof byte[] bytes ? bytes.length : value instanceof String text ? text.length() : Long.BYTES;
    }
}
