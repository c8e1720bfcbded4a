package io.waveplan.database.source;

import io.waveplan.database.ColumnType.TypeFamily;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.HexFormat;

/**
 * The values of a copy between two dialects: Boolean, Long, BigDecimal, Float, Double, bytes, String, LocalDate,
 * LocalTime, LocalDateTime and OffsetDateTime. None passes through the JVM's time zone.
 */
public final class RowValues {
    public static final int NANOSECOND_PLACES = 9;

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
    public static Object coerce(Object value, ResultColumn column, int placesOfSeconds) {
        TypeFamily family = column.type().family();
        if (value instanceof Temporal time) {
            return family.isTemporal() ? coerce(time, column, placesOfSeconds) : value;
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

    /** Leaves a time no more than so many decimal places of a second. */
    public static Temporal cut(Temporal time, int places) {
        if (time instanceof LocalDate) {
            return time;
        }
        int nanoseconds = time.get(ChronoField.NANO_OF_SECOND);
        return time.with(
                ChronoField.NANO_OF_SECOND, nanoseconds - nanoseconds % (int) Math.pow(10, NANOSECOND_PLACES - places));
    }

    private static Temporal coerce(Temporal time, ResultColumn column, int placesOfSeconds) {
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
        Temporal kept = cut(time, placesOfSeconds);
        // Where only one side has zones, the other's times are in UTC. A server would drop the offset, or add its
        // session's.
        if (kept instanceof OffsetDateTime zoned && column.type().family() == TypeFamily.TIMESTAMP) {
            return zoned.withOffsetSameInstant(ZoneOffset.UTC);
        }
        if (column.type().family() != TypeFamily.TIMESTAMP_WITH_ZONE) {
            return kept;
        }
        return kept instanceof LocalDate day
                ? day.atStartOfDay().atOffset(ZoneOffset.UTC)
                : kept instanceof LocalDateTime local ? local.atOffset(ZoneOffset.UTC) : kept;
    }
}
