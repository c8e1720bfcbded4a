package io.waveplan.intake.sheets;

import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.InvalidInputException.InputFault;
import io.waveplan.intake.format.RowCounts;
import io.waveplan.intake.format.SkipReason;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IOConsumer;

/** A CSV file, or one sheet of a workbook. Its rows can be read once. */
public final class Sheet {
    /** What sqlcmd, SSMS, psql and SQL*Plus print around a result. */
    private static final Pattern FOOTER = Pattern.compile(
            "(?i)\\(\\d[\\d,.]*+ [^()]*+(?:\\(\\w++\\)[^()]*+)*+\\)|(?:\\d++|no) rows? selected\\.?|completion time: .*+");

    private static final Pattern RULE = Pattern.compile("[-=+ ]*+");

    private final String name;
    private final String title;
    private final SheetHeader header;
    private final CellSyntax syntax;
    private final IOConsumer<Consumer<RawRow>> lines;

    /** What a sheet's source says about its cells. */
    enum CellSyntax {
        TEXT,
        /** Spreadsheets write semicolons where the comma is the decimal mark. */
        SEMICOLON_TEXT,
        WORKBOOK
    }

    Sheet(String name, String title, SheetHeader header, CellSyntax syntax, IOConsumer<Consumer<RawRow>> lines) {
        this.name = name;
        this.title = title;
        this.header = header;
        this.syntax = syntax;
        this.lines = lines;
    }

    /** Its file's path, and in a workbook its own name, for messages. */
    public String name() {
        return name;
    }

    /** The name of the file alone, or of the sheet alone. */
    public String title() {
        return title;
    }

    public SheetHeader header() {
        return header;
    }

    /** The column with this heading; -1 if there is none. */
    public int column(String heading) {
        return column(List.of(SheetHeader.key(heading)));
    }

    /** The column with the first of the headings that it has; -1 if it has none of them. */
    public int column(List<String> keys) {
        for (String key : keys) {
            int column = header.keys().indexOf(key);
            if (column != header.keys().lastIndexOf(key)) {
                throw problem(
                        header.line(),
                        "two columns are headed '%s'. Rename or remove one.".formatted(header.heading(column)));
            }
            if (column >= 0) {
                return column;
            }
        }
        return -1;
    }

    /**
     * Hands over the rows of data. Every line that isn't blank or the header is counted as read, and those that are no
     * data are reported.
     *
     * @param keyColumn the column without which a row says nothing
     */
    public void forEachRow(int keyColumn, RowCounts rowCounts, Consumer<SheetRow> action) throws IOException {
        lines.accept(line -> {
            int first = line.nextFilled(0);
            if (first < 0 || line.number() == header.line()) {
                return;
            }
            rowCounts.countRead();
            if (header.isAnotherHeader(line) && !header.isRepeatedBy(line)) {
                throw problem(
                        line.number(),
                        "this looks like the header of another table than that of line %d. Give each table its own file or sheet."
                                .formatted(header.line()));
            }
            if (line.number() < header.line() || isLayout(line, first)) {
                rowCounts.countSkipped(SkipReason.LAYOUT, name, line.number());
            } else if (isRemark(line, first, keyColumn)) {
                rowCounts.countSkipped(SkipReason.NOTE, name, line.number());
            } else {
                requireHeadings(line);
                action.accept(new SheetRow(this, line));
            }
        });
    }

    public InvalidInputException problem(int line, String message) {
        return InvalidInputException.atLine(InputFault.MALFORMED_FILE, name, line, message);
    }

    CellSyntax syntax() {
        return syntax;
    }

    private boolean isLayout(RawRow line, int first) {
        String text = line.cell(first);
        return header.isRepeatedBy(line)
                || SheetHeader.isPrompt(line)
                || (text.startsWith("--") && line.cells().stream().allMatch(RULE.asMatchPredicate()))
                || (line.nextFilled(first + 1) < 0
                        && (text.startsWith("```") || FOOTER.matcher(text).matches()));
    }

    /** Whether it is words in one cell. In the key column they could be a name, so there it takes more. */
    private boolean isRemark(RawRow line, int first, int keyColumn) {
        String text = line.cell(first);
        if (text.startsWith("# ") || text.startsWith("-- ")) {
            return true;
        }
        if (line.nextFilled(first + 1) >= 0
                || !text.contains(" ")
                || header.keys().size() == 1) {
            return false;
        }
        return first != keyColumn || text.contains(": ");
    }

    private void requireHeadings(RawRow line) {
        int extra = syntax == CellSyntax.WORKBOOK
                ? -1
                : line.nextFilled(header.keys().size());
        if (extra >= 0) {
            throw problem(
                    line.number(),
                    "the row has more cells than the header's %d, from '%s' on. Put quotes around a value that holds the separator."
                            .formatted(header.keys().size(), line.abbreviated(extra)));
        }
    }
}
