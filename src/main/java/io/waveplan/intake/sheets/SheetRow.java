package io.waveplan.intake.sheets;

import io.waveplan.estate.InvalidInputException;
import java.util.Set;

/** One row of data. A column of -1, which the sheet doesn't have, is empty. */
public final class SheetRow {
    private static final Set<String> NULLS = Set.of("NULL", "N/A", "\\N", "(null)", "[NULL]", "<null>");
    private static final Set<String> FORMULA_ERRORS =
            Set.of("#N/A", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NV", "#BEZUG!", "#WERT!", "#ZAHL!");
    private static final int LONGEST_MARKER = 7;
    private static final int LONGEST_CELL = 32_767;

    private final Sheet sheet;
    private final RawRow line;

    SheetRow(Sheet sheet, RawRow line) {
        this.sheet = sheet;
        this.line = line;
    }

    public int line() {
        return line.number();
    }

    /** The cell's text; empty for a database's null. Only the cells that are asked for have to be sound. */
    public String text(int column) {
        String text = line.cell(column);
        if (text.length() <= LONGEST_MARKER) {
            if (NULLS.contains(text)) {
                return "";
            }
            if (FORMULA_ERRORS.contains(text)) {
                throw problem(column, "is a formula's error. Correct the formula, or clear the cell.");
            }
        }
        for (int at = 0; at < text.length(); at++) {
            char letter = text.charAt(at);
            if ((letter < ' ' && letter != '\t') || letter == '\uFFFD') {
                throw problem(column, complaintAbout(letter));
            }
        }
        if (text.length() > LONGEST_CELL) {
            throw problem(column, "is longer than " + LONGEST_CELL + " characters, which is the limit.");
        }
        return text;
    }

    /** The text of a cell that must not be empty. */
    public String required(int column) {
        String text = text(column);
        if (text.isEmpty()) {
            throw sheet.problem(
                    line(),
                    "the row has no %s. Fill it in, or remove the row."
                            .formatted(sheet.header().heading(column)));
        }
        return text;
    }

    /** The first cell that isn't empty. */
    public String firstFilledCell() {
        return line.cell(line.nextFilled(0));
    }

    /** Whether the file is of a kind that is written where the comma is the decimal mark. */
    public boolean mayHaveDecimalComma() {
        return sheet.syntax() == Sheet.CellSyntax.SEMICOLON_TEXT;
    }

    private static String complaintAbout(char letter) {
        return switch (letter) {
            case '\n', '\r' -> "runs over several lines. Close its quote, or keep to one value a row.";
            case '\uFFFD', '\0' ->
                "has characters that were lost or misread. Save the file again as UTF-8 (in Excel, \"CSV UTF-8\").";
            default -> "has the control character U+%04X. Remove it.".formatted((int) letter);
        };
    }

    /** An error that names the cell and its value, and goes on with the complaint. */
    public InvalidInputException problem(int column, String complaint) {
        return sheet.problem(
                line(), "%s '%s' %s".formatted(sheet.header().heading(column), line.abbreviated(column), complaint));
    }
}
