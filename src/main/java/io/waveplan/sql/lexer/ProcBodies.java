package io.waveplan.sql.lexer;

/** A routine's body between {@code BEGIN_PROC} and {@code END_PROC}, which is one string, as a body in dollar quotes is. */
final class ProcBodies {

    private static final String OPENER = "begin_proc";
    private static final String CLOSER = "end_proc";

    private ProcBodies() {}

    static boolean opensAt(TextWindow window, int start, int end) {
        return end - start == OPENER.length() && isWordAt(window, start, OPENER);
    }

    /** The position after the closing word, which counts in no comment or quote. */
    static int end(TextWindow window, int from) {
        int at = from;
        while (at != TextWindow.UNCLOSED && at < window.limit) {
            char letter = window.chars[at];
            if (isWordAt(window, at, CLOSER)) {
                return at + CLOSER.length();
            } else if (letter == '\'' || letter == '"') {
                at = window.endOfDoubled(at + 1, letter, window.limit);
            } else if (letter == '-' && window.charAt(at + 1) == '-') {
                at = window.endOfLine(at);
            } else if (letter == '/' && window.charAt(at + 1) == '*') {
                at = window.endOfBlockComment(at + 2, false);
            } else {
                at++;
            }
        }
        return TextWindow.UNCLOSED;
    }

    static boolean isBody(String literal) {
        return literal.regionMatches(true, 0, OPENER, 0, OPENER.length());
    }

    static String content(String body) {
        return body.substring(OPENER.length(), body.length() - CLOSER.length());
    }

    private static boolean isWordAt(TextWindow window, int start, String word) {
        for (int at = 0; at < word.length(); at++) {
            if (Character.toLowerCase(window.charAt(start + at)) != word.charAt(at)) {
                return false;
            }
        }
        return (start == 0 || !isInName(window.chars[start - 1])) && !isInName(window.charAt(start + word.length()));
    }

    private static boolean isInName(char letter) {
        return Character.isLetterOrDigit(letter) || letter == '_' || letter == '.';
    }
}
