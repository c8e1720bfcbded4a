package io.waveplan.benchmark;

import java.util.Collections;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Prints a Markdown table, a row at a time. */
final class Table {
    Table(String title, String... columns) {
        System.out.printf("%n### %s%n%n", title);
        row((Object[]) columns);
        row(Collections.nCopies(columns.length, "---").toArray());
    }

    void row(Object... cells) {
        System.out.println(Stream.of(cells).map(Table::cell).collect(Collectors.joining(" | ", "| ", " |")));
    }

    static String millis(double millis) {
        return String.format(Locale.ROOT, millis < 10 ? "%.1f ms" : "%,.0f ms", millis);
    }

    static String times(double ratio) {
        return String.format(Locale.ROOT, ratio < 10 ? "%.2f×" : "%,.0f×", ratio);
    }

    static String beside(double millis, double floor) {
        return millis(millis) + " (" + times(millis / floor) + ")";
    }

    private static String cell(Object value) {
        String text =
                value instanceof Integer number ? String.format(Locale.ROOT, "%,d", number) : String.valueOf(value);
        // What depends on a peer that wasn't given is no number.
        return text.startsWith("NaN") ? "" : text;
    }
}
