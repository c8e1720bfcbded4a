package io.waveplan.report.export;

import io.waveplan.intake.sheets.ExportedPlan;
import io.waveplan.report.export.ExportTable.ExportColumn;
import io.waveplan.report.sections.PlanSections;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.io.function.Uncheck;
import org.dhatim.fastexcel.Range;
import org.dhatim.fastexcel.StyleSetter;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** The plan as a workbook: summary, waves, objects, cycles and missing objects. */
final class WorkbookExport {
    static final String ACCENT_COLOR = "1F3864";

    /** Not quite black: LibreOffice shows a cell in the workbook's font only if its style differs from the default. */
    static final String TEXT_COLOR = "202020";

    private static final int FASTEST_LEVEL = 1;
    private static final int MAX_CHARACTERS = 32_767;
    private static final int PREVIEW_CHARACTERS = 200;
    private static final int PART_CHARACTERS = 32_000;
    private static final String LONG_TEXTS = "Long texts";

    /** Excel reads {@code _x0020_} as a space, unless its first character is itself written that way. */
    private static final Pattern ESCAPE = Pattern.compile("_(?=x\\p{XDigit}{4}_)");

    private final Workbook workbook;
    private final int rowsPerSheet;
    private final List<LongTextPart> parts = new ArrayList<>();
    private int longTextCount;

    private record LongTextPart(int text, int number, String sheet, String content) {}

    WorkbookExport(OutputStream out, int rowsPerSheet) {
        this.workbook = new Workbook(out, ExportedPlan.APPLICATION, null);
        this.rowsPerSheet = rowsPerSheet;
    }

    /** After a failure the workbook is left unfinished, as closing it would make a part of the plan look whole. */
    void write(PlanSections plan) throws IOException {
        PlanTables tables = new PlanTables(plan);
        workbook.setCompressionLevel(FASTEST_LEVEL);
        workbook.properties().setTitle(SummarySheet.TITLE);
        new SummarySheet(workbook.newWorksheet("Summary"), this).write(plan, tables);
        for (ExportTable<?> table : List.of(tables.waves(), tables.objects(), tables.cycles(), tables.missing())) {
            new TableSheetWriter<>(table).write();
        }
        if (!parts.isEmpty()) {
            new TableSheetWriter<>(longTexts()).write();
        }
        workbook.finish();
    }

    /** Puts a value into a cell, and keeps a text that is too long for one for the last sheet. */
    void put(Worksheet sheet, int row, int column, @Nullable Object value) {
        if (value instanceof Number number) {
            sheet.value(row, column, number);
        } else if (value instanceof String text && !text.isEmpty()) {
            String fitting = text.length() > MAX_CHARACTERS ? moveToLongTexts(text, sheet) : text;
            putText(sheet, row, column, CellText.printable(fitting));
        }
    }

    private ExportTable<?> longTexts() {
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

    /** Streams a table into a sheet, and into further ones ("Objects 2") once that is full. */
    private final class TableSheetWriter<R> {
        /** The rows that are held in memory. The first batch sets the widths, which the file states before any row. */
        private static final int BATCH_ROWS = 1000;

        private static final int MAX_WIDTH = 60;
        private static final int PADDING = 3;
        private static final int HEADING_LINE = 12;
        private static final int FILTER_BUTTON = 2;
        private static final int HEADER_POINTS = 32;
        private static final int PAGE_WIDTH = 260;
        private static final int FIRST_WIDE_CHARACTER = 0x2E80;

        private final ExportTable<R> table;
        private final int[] widths;
        private Worksheet sheet;
        private int sheetCount;
        private int lastRow;
        private int firstRowOfBatch;

        TableSheetWriter(ExportTable<R> table) {
            this.table = table;
            this.widths = table.columns().stream()
                    .mapToInt(column -> Math.max(column.minWidth(), headingWidth(column.heading())))
                    .toArray();
            this.sheet = startSheet();
        }

        void write() throws IOException {
            table.rows().accept(row -> Uncheck.run(() -> add(row)));
            finishSheet();
        }

        private void add(R row) throws IOException {
            if (lastRow + 1 == rowsPerSheet) {
                finishSheet();
                sheet = startSheet();
            }
            lastRow++;
            for (int column = 0; column < widths.length; column++) {
                Object value = table.columns().get(column).value().apply(row);
                put(sheet, lastRow, column, value);
                if (lastRow <= BATCH_ROWS && value instanceof String text) {
                    widths[column] = Math.max(widths[column], Math.min(MAX_WIDTH, width(text)));
                }
            }
            if (lastRow % BATCH_ROWS == 0) {
                layOutBatch();
                sheet.flush();
            }
        }

        private Worksheet startSheet() {
            sheetCount++;
            lastRow = 0;
            firstRowOfBatch = 1;
            Worksheet started = workbook.newWorksheet(table.name() + (sheetCount == 1 ? "" : " " + sheetCount));
            for (int column = 0; column < widths.length; column++) {
                started.value(0, column, table.columns().get(column).heading());
                aligned(started.style(0, column), column)
                        .bold()
                        .fontColor("FFFFFF")
                        .fillColor(ACCENT_COLOR)
                        .wrapText(true)
                        .set();
            }

            started.rowHeight(0, HEADER_POINTS);
            started.freezePane(table.keyColumns(), 1);
            started.repeatRows(0);
            started.repeatCols(0, table.keyColumns() - 1);
            started.pageOrientation("landscape");
            started.fitToHeight((short) 0);
            return started;
        }

        private void layOutBatch() {
            for (int column = 0; column < widths.length; column++) {
                sheet.width(column, widths[column] + PADDING);
                if (firstRowOfBatch <= lastRow) {
                    Range batch = sheet.range(firstRowOfBatch, column, lastRow, column);
                    aligned(batch.style(), column).fontColor(TEXT_COLOR).set();
                }
            }
            firstRowOfBatch = lastRow + 1;
        }

        /** The indent keeps numbers off the text beside them, and their heading off its filter button. */
        private StyleSetter aligned(StyleSetter style, int column) {
            StyleSetter top = style.verticalAlignment("top");
            return table.columns().get(column).numeric()
                    ? top.horizontalAlignment("right").indent(FILTER_BUTTON)
                    : top;
        }

        private void finishSheet() throws IOException {
            layOutBatch();
            sheet.fitToWidth((short) (1 + Arrays.stream(widths).sum() / PAGE_WIDTH));
            sheet.setAutoFilter(0, 0, lastRow, widths.length - 1);
            sheet.finish();
        }

        /** A long heading wraps onto a second line, at the space nearest its middle. */
        private static int headingWidth(String heading) {
            int length = heading.length();
            return FILTER_BUTTON
                    + IntStream.range(0, length)
                            .filter(at -> length > HEADING_LINE && heading.charAt(at) == ' ')
                            .map(space -> Math.max(space, length - space - 1))
                            .min()
                            .orElse(length);
        }

        /** In widths of a digit: capitals are a fifth wider, and East Asian characters twice as wide. */
        private static int width(String text) {
            return text.codePoints()
                            .limit(MAX_WIDTH)
                            .map(character ->
                                    character >= FIRST_WIDE_CHARACTER ? 20 : Character.isUpperCase(character) ? 12 : 10)
                            .sum()
                    / 10;
        }
    }
}
