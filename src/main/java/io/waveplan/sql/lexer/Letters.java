package io.waveplan.sql.lexer;

import java.util.regex.Pattern;

/** Says which characters make up a word, and which part words. */
final class Letters {
    private static final boolean[] IN_WORD = new boolean[128];

    /** What sqlcmd, a shell, Flyway, a template, SQL*Plus and PostgreSQL's extensions fill in. It counts as letters of a name. */
    private static final Pattern PLACEHOLDER = Pattern.compile(
            "\\$\\(\\w++\\)|\\$\\{[\\w:.-]++}|\\{\\{ *+[\\w.]++ *+}}|\\{[A-Za-z_]\\w*+}|&&?+\\w++\\.?+|@\\w++@");

    static {
        for (char letter = 0; letter < IN_WORD.length; letter++) {
            IN_WORD[letter] = Character.isLetterOrDigit(letter) || letter == '_';
        }
    }

    private Letters() {}

    static int endOfWord(TextWindow source, SqlDialect dialect, int from) {
        char[] chars = source.chars;
        int limit = source.limit;
        int at = from;
        while (at < limit) {
            char letter = chars[at];
            if (isInWord(letter) || (letter == '#' && dialect != SqlDialect.POSTGRESQL)) {
                at++;
            } else if (letter == '$') {
                at = Math.max(at + 1, endOfPlaceholder(source, at));
            } else if ((letter == '{' || (letter == '&' && dialect.mayBe(SqlDialect.PLSQL)))
                    && endOfPlaceholder(source, at) >= 0) {
                at = endOfPlaceholder(source, at);
            } else {
                break;
            }
        }
        return at;
    }

    /** The end of the placeholder that starts at a position; -1 if none does. */
    static int endOfPlaceholder(TextWindow source, int from) {
        return source.match(PLACEHOLDER, from);
    }

    static boolean isInWord(char letter) {
        return letter < IN_WORD.length ? IN_WORD[letter] : !isSpace(letter);
    }

    /** Scripts that were joined have byte order marks within, and those pasted from a page have other spaces. */
    static boolean isSpace(char letter) {
        return letter <= ' ' || (letter >= '\u00A0' && (letter == '\uFEFF' || Character.isSpaceChar(letter)));
    }
}
