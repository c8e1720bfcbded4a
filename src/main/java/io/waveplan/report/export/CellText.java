package io.waveplan.report.export;

/** What both formats have to know about text that came from an input. */
final class CellText {
    private static final String FORMULA_SIGNS = "=+-@＝＋－＠";
    private static final int CONTROL_PICTURES = 0x2400;
    private static final int REPLACEMENT = 0xFFFD;

    private CellText() {}

    /** Whether a spreadsheet would take the text from this index on for a formula, if it were typed into a cell. */
    static boolean startsFormula(String text, int from) {
        int at = from;
        while (at < text.length() && (text.charAt(at) == ' ' || text.charAt(at) == '"')) {
            at++;
        }
        return at < text.length() && FORMULA_SIGNS.indexOf(text.charAt(at)) >= 0;
    }

    /** Shows each character that XML can't hold by a symbol, such as ␀, where a writer would drop it unseen. */
    static String printable(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) < ' ' || text.charAt(at) >= Character.MIN_SURROGATE) {
                int[] shown = text.codePoints().map(CellText::shown).toArray();
                return new String(shown, 0, shown.length);
            }
        }
        return text;
    }

    private static int shown(int character) {
        if (character < ' ') {
            return character == '\t' || character == '\n' || character == '\r'
                    ? character
                    : CONTROL_PICTURES + character;
        }
        boolean noCharacter =
                character == 0xFFFE || character == 0xFFFF || Character.getType(character) == Character.SURROGATE;
        return noCharacter ? REPLACEMENT : character;
    }
}
