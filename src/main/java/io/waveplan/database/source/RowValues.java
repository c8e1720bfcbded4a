package io.waveplan.database.source;

import io.waveplan.database.ColumnType.TypeFamily;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.HexFormat;

/**
 * The values of a copy between two dialects: Boolean, Long, BigDecimal, Float, Double, bytes, String, LocalDate,
 * LocalTime, LocalDateTime and OffsetDateTime. None passes through the JVM's time zone.
 */
public final class RowValues {
    private static final int LAST_YEAR = 9999;

    private RowValues() {}

    /** The form that every target reads: numbers without an exponent where they are exact, and ISO times. */
    public static String text(Object value) {
        if (value instanceof BigDecimal number) {
            return number.toPlainString();
        }
        if (value instanceof LocalTime time) {
            return DateTimeFormatter.ISO_LOCAL_TIME.format(time);
        }
        if (value instanceof LocalDateTime time) {
            return time.toLocalDate() + " " + text(time.toLocalTime());
        }
        if (value instanceof OffsetDateTime time) {
            return text(time.toLocalDateTime()) + time.getOffset().getId().replace("Z", "+00:00");
        }
        return value instanceof byte[] bytes ? HexFormat.of().formatHex(bytes) : value.toString();
    }

    /** Suits a value to a column, whose type may be another than the type mapping would have given it. */
    public static Object coerce(Object value, ResultColumn column, boolean nanoseconds) {
        TypeFamily family = column.type().family();
        if (value instanceof Temporal time) {
            return family.isTemporal() ? coerce(time, column, nanoseconds) : value;
        }
        if (value instanceof Boolean truth && family.isNumber()) {
            return truth ? 1L : 0L;
        }
        if (value instanceof Number && family == TypeFamily.BOOLEAN) {
            return switch (text(value).replaceFirst("\\.0+$", "")) {
                case "0" -> false;
                case "1" -> true;
                default -> throw column.cannotHold("a number other than 0 and 1");
            };
        }
        return value;
    }

    private static Temporal coerce(Temporal time, ResultColumn column, boolean nanoseconds) {
        if (time.isSupported(ChronoField.YEAR)
                && (time.get(ChronoField.YEAR) < 1 || time.get(ChronoField.YEAR) > LAST_YEAR)) {
            throw column.cannotHold("infinity, or a year outside 1 to " + LAST_YEAR);
        }
        if (time instanceof LocalDateTime both && column.type().family() == TypeFamily.DATE) {
            if (!both.toLocalTime().equals(LocalTime.MIDNIGHT)) {
                throw column.cannotHold("a time of day");
            }
            return both.toLocalDate();
        }
        // BigQuery refuses a seventh place, and PostgreSQL would round SQL Server's last moment into the year 10000.
        return nanoseconds || time instanceof LocalDate
                ? time
                : time.with(ChronoField.MICRO_OF_SECOND, time.get(ChronoField.MICRO_OF_SECOND));
    }
}
