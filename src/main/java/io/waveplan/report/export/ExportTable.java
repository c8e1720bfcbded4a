package io.waveplan.report.export;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Rows that are made as they are written.
 *
 * @param keyColumns how many columns tell which row this is, and so stay in view
 * @param rows passes each row to the consumer that it is given
 */
record ExportTable<R>(String name, int keyColumns, List<ExportColumn<R>> columns, Consumer<Consumer<R>> rows) {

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

        /** Several names in one cell. Semicolons separate them, as a signature holds commas. */
        static String list(Stream<String> names) {
            return names.collect(Collectors.joining("; "));
        }
    }
}
