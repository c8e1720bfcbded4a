package io.waveplan.intake.tables;

import io.waveplan.estate.InvalidInputException;
import io.waveplan.intake.sheets.SheetRow;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads numbers and flags as people and spreadsheets write them. An empty cell, or a dash, gives null. */
final class CellValues {
    private static final Pattern NUMBER_AND_UNIT = Pattern.compile("(?i)([\\d.,]{1,40}+(?:e[+-]?\\d{1,2})?+)([a-z]*+)");
    private static final Pattern SPACING = Pattern.compile("[\\h'\u2019_]");
    private static final Pattern ONE_GROUP = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");
    private static final Pattern GROUPED =
            Pattern.compile("[1-9]\\d{0,2}([.,])(?:\\d{2,3}\\1)*\\d{3}(?:(?!\\1)[.,]\\d++)?");
    private static final Map<String, Long> NO_UNIT = Map.of("", 1L);
    private static final Map<String, Long> HOURS = Map.of("", 1L, "h", 1L, "hrs", 1L, "hours", 1L);
    private static final Map<String, Long> BYTES = Map.ofEntries(
            Map.entry("", 1L),
            Map.entry("b", 1L),
            Map.entry("kb", 1_000L),
            Map.entry("mb", 1_000_000L),
            Map.entry("gb", 1_000_000_000L),
            Map.entry("tb", 1_000_000_000_000L),
            Map.entry("kib", 1L << 10),
            Map.entry("mib", 1L << 20),
            Map.entry("gib", 1L << 30),
            Map.entry("tib", 1L << 40));

    private CellValues() {}

    static @Nullable Long rows(SheetRow row, int column) {
        return whole(row, column, NO_UNIT);
    }

    static @Nullable Long bytes(SheetRow row, int column) {
        return whole(row, column, BYTES);
    }

    static @Nullable Double hours(SheetRow row, int column) {
        BigDecimal hours = read(row, column, HOURS, false);
        return hours == null ? null : hours.doubleValue();
    }

    /** An empty cell is true. */
    static boolean flag(SheetRow row, int column) {
        return switch (row.text(column).toLowerCase(Locale.ROOT)) {
            case "", "true", "wahr", "t", "yes", "y", "1" -> true;
            case "false", "falsch", "f", "no", "n", "0" -> false;
            default -> throw row.problem(column, "is neither yes nor no. Write true or false.");
        };
    }

    private static @Nullable Long whole(SheetRow row, int column, Map<String, Long> units) {
        BigDecimal number = read(row, column, units, true);
        try {
            return number == null
                    ? null
                    : number.setScale(0, RoundingMode.HALF_UP).longValueExact();
        } catch (ArithmeticException e) {
            throw row.problem(column, "is too large to be true. Correct it.");
        }
    }

    private static @Nullable BigDecimal read(SheetRow row, int column, Map<String, Long> units, boolean whole) {
        String text = row.text(column);
        if (text.isEmpty() || text.equals("-") || text.equalsIgnoreCase("n/a") || text.equalsIgnoreCase("null")) {
            return null;
        }
        Matcher parts = NUMBER_AND_UNIT.matcher(SPACING.matcher(Normalizer.normalize(text, Normalizer.Form.NFKC))
                .replaceAll(""));
        Long factor = parts.matches() ? units.get(parts.group(2).toLowerCase(Locale.ROOT)) : null;
        if (factor == null) {
            throw notANumber(row, column);
        }
        try {
            return new BigDecimal(plain(parts.group(1), whole && factor == 1, row, column))
                    .multiply(BigDecimal.valueOf(factor));
        } catch (NumberFormatException e) {
            throw notANumber(row, column);
        }
    }

    /** The number without group marks, and with a decimal point. */
    private static String plain(String number, boolean whole, SheetRow row, int column) {
        if (ONE_GROUP.matcher(number).matches()) {
            boolean comma = number.contains(",");
            // A count has no fraction, so there the mark groups, unless it is the point of a file that has decimal
            // points.
            if (whole && (comma || row.mayHaveDecimalComma())) {
                return number.replace(",", "").replace(".", "");
            }
            if (whole || comma != row.mayHaveDecimalComma()) {
                throw row.problem(
                        column,
                        "could have a decimal mark or a thousands mark. Write it without a thousands mark, or with other than three decimals.");
            }
            return number.replace(',', '.');
        }
        Matcher grouped = GROUPED.matcher(number);
        return (grouped.matches() ? number.replace(grouped.group(1), "") : number).replace(',', '.');
    }

    private static InvalidInputException notANumber(SheetRow row, int column) {
        return row.problem(column, "is not a number of zero or more. Write one such as 1234567, or clear the cell.");
    }
}
