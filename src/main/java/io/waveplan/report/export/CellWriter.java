package io.waveplan.report.export;

import io.waveplan.report.export.ExportTable.ExportColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** Puts values into a workbook's cells, and keeps the texts that are too long for one. */
final class CellWriter {
    private static final int MAX_CHARACTERS = 32_767;
    private static final int PREVIEW_CHARACTERS = 200;
    private static final int PART_CHARACTERS = 32_000;
    private static final String LONG_TEXTS = "Long texts";

    /** Excel reads {@code _x0020_} as a space, unless its first character is itself written that way. */
    private static final Pattern ESCAPE = Pattern.compile("_(?=x\\p{XDigit}{4}_)");

    private final List<LongTextPart> parts = new ArrayList<>();
    private int longTextCount;

    private record LongTextPart(int text, int number, String sheet, String content) {}

    void put(Worksheet sheet, int row, int column, @Nullable Object value) {
        if (value instanceof Number number) {
            sheet.value(row, column, number);
        } else if (value instanceof String text && !text.isEmpty()) {
            putText(
                    sheet,
                    row,
                    column,
                    CellText.printable(text.length() > MAX_CHARACTERS ? moveToLongTexts(text, sheet) : text));
        }
    }

    boolean hasLongTexts() {
        return !parts.isEmpty();
    }

    ExportTable<?> longTexts() {
        List<ExportColumn<LongTextPart>> columns = List.of(
                ExportColumn.number("Text", LongTextPart::text),
                ExportColumn.number("Part", LongTextPart::number),
                ExportColumn.text("From sheet", 0, LongTextPart::sheet),
                ExportColumn.text("Content", 0, LongTextPart::content));
        return new ExportTable<>(LONG_TEXTS, 2, columns, parts::forEach);
    }

    private static void putText(Worksheet sheet, int row, int column, String text) {
        String escaped = text.contains("_x") ? ESCAPE.matcher(text).replaceAll("_x005F_") : text;
        if (escaped.strip().equals(text)) {
            sheet.inlineString(row, column, text);
        } else {
            // Only a shared string keeps its outer spaces, but it stays in memory until the workbook ends.
            sheet.value(row, column, escaped);
        }
        if (CellText.startsFormula(text, 0)) {
            // The text format keeps it text even after somebody edits the cell.
            sheet.style(row, column).format("@").set();
        }
    }

    /** Keeps the whole text in parts, and returns what stands in its place. */
    private String moveToLongTexts(String text, Worksheet sheet) {
        longTextCount++;
        int number = 0;
        for (int start = 0; start < text.length(); ) {
            int end = boundaryAtOrBefore(text, start + PART_CHARACTERS);
            parts.add(new LongTextPart(longTextCount, ++number, sheet.getName(), text.substring(start, end)));
            start = end;
        }
        return "%s… (whole in the sheet %s, text %s)"
                .formatted(text.substring(0, boundaryAtOrBefore(text, PREVIEW_CHARACTERS)), LONG_TEXTS, longTextCount);
    }

    /** The nearest place at or before the wanted one that doesn't halve a character. */
    private static int boundaryAtOrBefore(String text, int wanted) {
        if (wanted >= text.length()) {
            return text.length();
        }
        return Character.isLowSurrogate(text.charAt(wanted)) ? wanted - 1 : wanted;
    }
}
