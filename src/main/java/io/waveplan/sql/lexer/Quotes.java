package io.waveplan.sql.lexer;

import static io.waveplan.sql.lexer.DialectTrait.BACKSLASH_ESCAPES;
import static io.waveplan.sql.lexer.DialectTrait.TRIPLE_QUOTES;

import java.util.Arrays;
import org.apache.commons.lang3.StringUtils;

/** Finds where each kind of quoted text and comment ends. Each method gives the position after it, or {@link #UNCLOSED}. */
final class Quotes {
    static final int UNCLOSED = -1;

    /** Twice the 128 characters that a name may have, as each may be doubled. */
    static final int LONGEST_NAME = 260;

    private Quotes() {}

    /** Text in which the closing quote is written twice to stand for itself. */
    static int endOfDoubled(TextWindow text, int from, char closer, int limit) {
        char[] chars = text.chars;
        for (int at = from; at < limit; at++) {
            if (chars[at] == closer && text.at(++at) != closer) {
                return at;
            }
        }
        return UNCLOSED;
    }

    /** Text in which a backslash escapes, such as {@code E'it\'s'}. */
    static int endOfEscaped(TextWindow text, int from, char closer) {
        for (int at = from; at < text.limit; at++) {
            if (text.chars[at] == '\\') {
                at++;
            } else if (text.chars[at] == closer && text.at(++at) != closer) {
                return at;
            }
        }
        return UNCLOSED;
    }

    /** Text between three quotes, from after the first three. */
    static int endOfTripleQuoted(TextWindow text, int from, char closer) {
        for (int at = from; at < text.limit; at++) {
            if (text.chars[at] == '\\') {
                at++;
            } else if (text.chars[at] == closer && text.at(at + 1) == closer && text.at(at + 2) == closer) {
                return at + 3;
            }
        }
        return UNCLOSED;
    }

    /** {@code q'[it's]'}, from its delimiter. */
    static int endOfAlternativeQuoted(TextWindow text, int from) {
        int pair = "[({<".indexOf(text.at(from));
        char closer = pair < 0 ? text.at(from) : "])}>".charAt(pair);
        for (int at = from + 1; at < text.limit; at++) {
            if (text.chars[at] == closer && text.at(at + 1) == '\'') {
                return at + 2;
            }
        }
        return UNCLOSED;
    }

    /** {@code $tag$it's$tag$}, given where its first tag lies. */
    static int endOfDollarQuoted(TextWindow text, int tagStart, int tagEnd) {
        char[] chars = text.chars;
        int length = tagEnd - tagStart;
        for (int at = tagEnd; at <= text.limit - length; at++) {
            if (chars[at] == '$' && Arrays.equals(chars, at, at + length, chars, tagStart, tagEnd)) {
                return at + length;
            }
        }
        return UNCLOSED;
    }

    static int endOfBlockComment(TextWindow text, int from, boolean nests) {
        char[] chars = text.chars;
        int depth = 1;
        for (int at = from; at < text.limit - 1; at++) {
            if (chars[at] == '*' && chars[at + 1] == '/') {
                at++;
                if (--depth == 0) {
                    return at + 1;
                }
            } else if (chars[at] == '/' && nests && chars[at + 1] == '*') {
                at++;
                depth++;
            }
        }
        return UNCLOSED;
    }

    /** The position of the next line break, or the window's end. */
    static int endOfLine(TextWindow text, int from) {
        char[] chars = text.chars;
        int at = from;
        while (at < text.limit && chars[at] != '\n' && chars[at] != '\r') {
            at++;
        }
        return at;
    }

    /** What a string literal of any kind stands for. */
    static String stringValue(String literal, SqlDialect dialect) {
        int end = literal.length();
        if (literal.charAt(0) == '$') {
            int tag = literal.indexOf('$', 1) + 1;
            return literal.substring(tag, end - tag);
        }
        String quote = literal.substring(end - 1);
        int open = literal.indexOf(quote);
        char prefix = open == 0 ? 0 : Character.toLowerCase(literal.charAt(open - 1));
        if (prefix == 'q') {
            return literal.substring(open + 2, end - 2);
        }
        int width = dialect.has(TRIPLE_QUOTES) && end - open >= 6 && literal.startsWith(quote.repeat(3), open) ? 3 : 1;
        String text = literal.substring(open + width, end - width).replace(quote + quote, quote);
        return prefix == 'e' || dialect.has(BACKSLASH_ESCAPES)
                ? StringUtils.replaceEach(text, new String[] {"\\\\", "\\" + quote, "\\n", "\\r", "\\t"}, new String[] {
                    "\\", quote, "\n", "\r", "\t"
                })
                : text;
    }
}
