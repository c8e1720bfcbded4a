package io.waveplan.report.export;

import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.io.function.Uncheck;
import org.dhatim.fastexcel.StyleSetter;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;

/** Streams a table into a sheet, and into further ones ("Objects 2") once that is full. */
final class TableSheetWriter<R> {
    static final String ACCENT_COLOR = "1F3864";

    /** Not quite black: LibreOffice shows a cell in the workbook's font only if its style differs from the default. */
    static final String TEXT_COLOR = "202020";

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
    private final Workbook workbook;
    private final CellWriter cells;
    private final int rowsPerSheet;
    private final int[] widths;
    private Worksheet sheet;
    private int sheetCount;
    private int lastRow;
    private int firstRowOfBatch;

    TableSheetWriter(ExportTable<R> table, Workbook workbook, CellWriter cells, int rowsPerSheet) {
        this.table = table;
        this.workbook = workbook;
        this.cells = cells;
        this.rowsPerSheet = rowsPerSheet;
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
            cells.put(sheet, lastRow, column, value);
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
                aligned(sheet.range(firstRowOfBatch, column, lastRow, column).style(), column)
                        .fontColor(TEXT_COLOR)
                        .set();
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
