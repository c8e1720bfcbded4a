package io.waveplan.sql.lexer;

import java.util.regex.Pattern;

/**
 * What a script's comments have told the program that runs it.
 *
 * @param terminator what ends a statement at the end of a line; empty if that is left to the program's options
 * @param inSqlCell whether the notebook's cell is SQL that is saved as comments
 */
record ClientState(String terminator, boolean inSqlCell) {
    static final ClientState INITIAL = new ClientState("", false);

    static final Pattern CELL_BOUNDARY = Pattern.compile("-- COMMAND -{10}");
    static final Pattern CELL_PREFIX = Pattern.compile("-- MAGIC(?: ++%sql\\b)?");

    private static final Pattern SQL_CELL = Pattern.compile("-- MAGIC ++%sql\\b");
    private static final Pattern DIRECTIVE = Pattern.compile("(?i)--[ \\t]*+#SET[ \\t]++TERMINATOR[ \\t]++");
    private static final Pattern TERMINATOR = Pattern.compile("\\S{1,8}+");
    private static final Pattern END_OF_LINE = Pattern.compile("[ \\t]*+(?:--|[\\r\\n]|$)");
    /** No line of SQL ends so. A name may end in a number sign or a dollar sign, so these have to stand apart. */
    private static final Pattern USUAL_TERMINATOR = Pattern.compile("[@!~^]|[#$]{1,2}+");

    /** The state after the comment that starts at a position. */
    ClientState after(TextWindow window, int comment) {
        int argument = window.match(DIRECTIVE, comment);
        int end = argument < 0 ? -1 : window.match(TERMINATOR, argument);
        if (end >= 0) {
            String given = new String(window.chars, argument, end - argument);
            return new ClientState(given.equals(";") ? "" : given, inSqlCell);
        }
        boolean sql = window.match(inSqlCell ? CELL_BOUNDARY : SQL_CELL, comment) >= 0 != inSqlCell;
        return sql == inSqlCell ? this : new ClientState(terminator, sql);
    }

    /** The end of the terminator that starts at a position; -1 if none does. */
    int endOfTerminator(TextWindow window, int at) {
        int end = at + terminator.length();
        if (terminator.isEmpty()) {
            end = "@!~^#$".indexOf(window.charAt(at)) < 0 ? -1 : window.match(USUAL_TERMINATOR, at);
        }
        for (int letter = 0; letter < terminator.length(); letter++) {
            end = window.charAt(at + letter) == terminator.charAt(letter) ? end : -1;
        }
        return end >= 0 && window.match(END_OF_LINE, end) >= 0 ? end : -1;
    }

    /** The end of a word without the terminator that it has taken in, as {@code END#} has. */
    int endOfWord(TextWindow window, int start, int end) {
        if (!terminator.isEmpty()) {
            int cut = end - terminator.length();
            boolean joined = cut > start && !Character.isLetter(terminator.charAt(0));
            return joined && endOfTerminator(window, cut) >= 0 ? cut : end;
        }
        int cut = start + "end".length();
        return cut < end
                        && endOfTerminator(window, cut) == end
                        && Token.KEYWORDS.get(window.chars, start, cut) == Token.END
                ? cut
                : end;
    }
}
