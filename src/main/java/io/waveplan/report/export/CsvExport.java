package io.waveplan.report.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import io.waveplan.report.export.ExportTable.ExportColumn;
import io.waveplan.report.sections.PlanSections;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The objects as RFC 4180 CSV. */
final class CsvExport {
    /** Without it, Excel reads the file in the system's legacy code page. */
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private CsvExport() {}

    static void write(PlanSections plan, OutputStream out) throws IOException {
        out.write(BYTE_ORDER_MARK.getBytes(UTF_8));
        write(new PlanTables(plan).objects(), CsvWriter.builder().build(out, UTF_8));
    }

    private static <R> void write(ExportTable<R> table, CsvWriter csv) throws IOException {
        csv.writeRecord(table.columns().stream().map(ExportColumn::heading).toList());
        String[] fields = new String[table.columns().size()];
        table.rows().accept(row -> {
            Arrays.setAll(
                    fields, column -> field(table.columns().get(column).value().apply(row)));
            csv.writeRecord(fields);
        });
        csv.flush();
    }

    private static String field(@Nullable Object value) {
        return value instanceof String text ? escapeFormulas(CellText.printable(text)) : Objects.toString(value, "");
    }

    /**
     * Puts an apostrophe wherever a cell could start with a formula. That is also after a semicolon, tab or line end:
     * a spreadsheet that expects another separator than the comma splits there, whatever the quotes say.
     */
    private static String escapeFormulas(String text) {
        StringBuilder safe = new StringBuilder(0);
        int copied = 0;
        for (int at = 0; at < text.length(); at++) {
            if ((at == 0 || endsCell(text.charAt(at - 1))) && CellText.startsFormula(text, at)) {
                safe.append(text, copied, at).append('\'');
                copied = at;
            }
        }
        return safe.isEmpty() ? text : safe.append(text, copied, text.length()).toString();
    }

    private static boolean endsCell(char character) {
        return character == ';' || character < ' ';
    }
}
