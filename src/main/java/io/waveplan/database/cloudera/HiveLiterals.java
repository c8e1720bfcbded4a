package io.waveplan.database.cloudera;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.waveplan.database.source.ResultColumn;
import io.waveplan.database.source.RowValues;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.regex.Pattern;

/**
 * Writes the values of one column for Hive or Impala, which have no parameters: their drivers paste values into the
 * statement, and Apache's neither escapes a backslash nor takes bytes. Each value is checked here, as both servers cut,
 * wrap around or store null for what doesn't fit, and say nothing. The casts are for Impala, which narrows no type.
 */
record HiveLiterals(ResultColumn column, boolean impala) {
    /** Hive replaces a {@code ${variable}} even within quotes, and trims each line of a statement. */
    private static final Pattern SPECIAL = Pattern.compile("[\\\\'$\\p{Cntrl}]");

    private static final int IMPALA_FIRST_YEAR = 1400;

    /** Hive's files keep the old calendar, which has no days between these two. */
    private static final LocalDate LAST_JULIAN_DAY = LocalDate.of(1582, 10, 4);

    private static final LocalDate FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15);

    String of(Object value) {
        String type = column.typeWord();
        int size = column.type().size();
        return switch (type) {
            case "STRING" -> quoted(RowValues.text(value));
            case "VARCHAR", "CHAR" -> cast(limited(RowValues.text(value), size), type + "(" + size + ")");
            case "TINYINT" -> integer(value, Byte.SIZE);
            case "SMALLINT" -> integer(value, Short.SIZE);
            case "INT", "INTEGER" -> integer(value, Integer.SIZE);
            case "BIGINT" -> integer(value, Long.SIZE);
            case "DECIMAL" -> decimal(value, size, column.type().scale());
            case "FLOAT", "DOUBLE" -> cast(RowValues.text(value instanceof Number ? value : numberIn(value)), type);
            case "BOOLEAN" -> booleanLiteral(value);
            case "DATE" -> cast(RowValues.text(timeIn(value).toLocalDate()), type);
            case "TIMESTAMP" -> timestamp(timeIn(value));
            case "BINARY" ->
                "CAST(unhex('%s') AS BINARY)"
                        .formatted(RowValues.text(
                                value instanceof byte[]
                                        ? value
                                        : RowValues.text(value).getBytes(UTF_8)));
            default -> throw column.cannotHold("a copied value");
        };
    }

    private String limited(String text, int size) {
        int length = impala ? text.getBytes(UTF_8).length : text.codePointCount(0, text.length());
        if (length > size) {
            throw column.cannotHold("a text of %d %s".formatted(length, impala ? "bytes" : "characters"));
        }
        return text;
    }

    private String integer(Object value, int bits) {
        BigDecimal number = numberIn(value);
        if (number.stripTrailingZeros().scale() > 0) {
            throw column.cannotHold("a fraction");
        }
        if (number.toBigInteger().bitLength() >= bits) {
            throw column.cannotHold("so large a number");
        }
        return cast(number.toBigInteger().toString(), column.typeWord());
    }

    private String decimal(Object value, int precision, int scale) {
        BigDecimal number = numberIn(value).setScale(scale, RoundingMode.HALF_UP);
        if (number.precision() > precision) {
            throw column.cannotHold("so large a number");
        }
        return cast(RowValues.text(number), "DECIMAL(%s, %s)".formatted(precision, scale));
    }

    private String booleanLiteral(Object value) {
        if (!(value instanceof Boolean)) {
            throw column.cannotHold("anything but true and false");
        }
        return value.toString();
    }

    private String timestamp(LocalDateTime time) {
        if (impala && time.getYear() < IMPALA_FIRST_YEAR) {
            throw column.cannotHold("a time before the year " + IMPALA_FIRST_YEAR);
        }
        return cast(RowValues.text(time), "TIMESTAMP");
    }

    private BigDecimal numberIn(Object value) {
        try {
            return new BigDecimal(value.toString());
        } catch (NumberFormatException e) {
            throw column.cannotHold("anything but a number");
        }
    }

    private LocalDateTime timeIn(Object value) {
        LocalDateTime time;
        if (value instanceof LocalDate day) {
            time = day.atStartOfDay();
        } else if (value instanceof LocalDateTime local) {
            time = local;
        } else if (value instanceof OffsetDateTime zoned) {
            time = zoned.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime();
        } else {
            throw column.cannotHold("anything but a date or timestamp");
        }
        LocalDate day = time.toLocalDate();
        if (!impala && day.isAfter(LAST_JULIAN_DAY) && day.isBefore(FIRST_GREGORIAN_DAY)) {
            throw column.cannotHold("a day between %s and %s".formatted(LAST_JULIAN_DAY, FIRST_GREGORIAN_DAY));
        }
        return time;
    }

    private static String cast(String text, String type) {
        return "CAST(" + quoted(text) + " AS " + type + ")";
    }

    private static String quoted(String text) {
        return "'"
                + SPECIAL.matcher(text)
                        .replaceAll(special ->
                                "\\\\u%04x".formatted((int) special.group().charAt(0)))
                + "'";
    }
}
