package io.waveplan.intake.sheets;

import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** The cells of one row as the file has them, and the number of the line or row where it starts. */
record RawRow(int number, List<String> cells) {
    /** The cell without the spaces around it, no-break and zero-width ones included; empty if there is none. */
    String cell(int column) {
        if (column < 0 || column >= cells.size()) {
            return "";
        }
        String text = cells.get(column);
        return text.isEmpty() || (isPlain(text.charAt(0)) && isPlain(text.charAt(text.length() - 1)))
                ? text
                : StringUtils.strip(text, " \t\r\n\u001A\u00A0\u200B\u202F\u3000\uFEFF");
    }

    /** The cell for a message: short, and without the control characters that a terminal would obey. */
    String abbreviated(int column) {
        return StringUtils.abbreviate(cell(column), 60).replaceAll("\\p{Cc}+", " ");
    }

    private static boolean isPlain(char letter) {
        return letter > ' ' && letter < '\u00A0';
    }

    /** The first column from the given one on whose cell isn't empty; -1 if there is none. */
    int nextFilled(int from) {
        for (int column = from; column < cells.size(); column++) {
            if (!cell(column).isEmpty()) {
                return column;
            }
        }
        return -1;
    }
}
