package io.waveplan.report.export;

import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A column of a table.
 *
 * @param minWidth the characters that it has room for even if its first rows are shorter
 * @param value gives a row's cell: a number, a text, or null for a blank
 */
record ExportColumn<R>(String heading, boolean numeric, int minWidth, Function<R, @Nullable Object> value) {

    static <R> ExportColumn<R> number(String heading, Function<R, @Nullable Number> value) {
        return new ExportColumn<>(heading, true, 0, value::apply);
    }

    static <R> ExportColumn<R> text(String heading, int minWidth, Function<R, @Nullable String> value) {
        return new ExportColumn<>(heading, false, minWidth, value::apply);
    }

    /** Several names in one cell. Semicolons part them, as a signature holds commas. */
    static String list(Stream<String> names) {
        return names.collect(Collectors.joining("; "));
    }
}
