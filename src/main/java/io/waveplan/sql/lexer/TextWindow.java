package io.waveplan.sql.lexer;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * A window on a text, which moves on as the text is read, so that a dump's data is never held. It finds where each kind of
 * quote and comment ends, as the position after it.
 */
public final class TextWindow {
    /** Stands for the end of a quote or comment that has none in the window. */
    static final int UNCLOSED = -1;

    /** Twice the 128 characters that a name may have, as each may be doubled. */
    static final int LONGEST_NAME = 260;

    /** A script that was saved from a terminal has these around its words. */
    private static final Pattern COLOUR_CODE = Pattern.compile("\\e\\[[0-9;?]*+[A-Za-z]");

    char[] chars;
    int limit;

    /** How much of the text lies before the window. */
    long offset;

    @Nullable
    CreateWords creates;

    private @Nullable Reader rest;
    private final IntConsumer beforeGrowing;
    private int line;
    private int counted;

    /** A text that is all there. */
    TextWindow(char[] chars, int limit, int firstLine) {
        this.chars = chars;
        this.limit = limit;
        this.line = firstLine;
        this.beforeGrowing = held -> {};
    }

    /**
     * A text that is read as it is needed.
     *
     * @param beforeGrowing told how many characters one statement or value has reached; it may throw
     */
    public TextWindow(Reader text, int window, IntConsumer beforeGrowing) {
        this.chars = new char[window];
        this.rest = text;
        this.line = 1;
        this.beforeGrowing = beforeGrowing;
        fill();
    }

    public static TextWindow of(String text, int firstLine) {
        return new TextWindow(text.toCharArray(), text.length(), firstLine);
    }

    /** Has the text searched for CREATE as it is read. Call it before the reading starts. */
    CreateWords findCreates() {
        creates = new CreateWords(line);
        creates.scan(this);
        return creates;
    }

    /** What the window shows now, as a text of its own. */
    public TextWindow visible() {
        return new TextWindow(chars, limit, line);
    }

    /** Whether it starts without NUL characters, unlike a binary file, or UTF-16 that was taken for UTF-8. */
    public boolean isText() {
        return find('\0', 0, Math.min(limit, LONGEST_NAME)) < 0;
    }

    /** A loop of its own with nothing else in it, which the compiler unrolls. */
    private int find(char wanted, int from, int before) {
        char[] text = chars;
        for (int at = from; at < before; at++) {
            if (text[at] == wanted) {
                return at;
            }
        }
        return -1;
    }

    boolean hasMore() {
        return rest != null;
    }

    /** The character at a position; 0 past the window's end. */
    char charAt(int position) {
        return position < limit ? chars[position] : 0;
    }

    /** The end of a short match that starts at a position; -1 if there is none. */
    int match(Pattern pattern, int from) {
        Matcher matcher = pattern.matcher(CharBuffer.wrap(chars, from, Math.min(LONGEST_NAME, limit - from)));
        return matcher.lookingAt() ? from + matcher.end() : -1;
    }

    /** Drops what lies before a position, which becomes 0, and reads on. At least half of the window is then new. */
    void moveTo(int position) {
        lineAt(position);
        counted -= position;
        offset += position;
        limit -= position;
        char[] old = chars;
        if (limit > old.length / 2) {
            beforeGrowing.accept(limit);
            chars = new char[2 * old.length];
        }
        System.arraycopy(old, position, chars, 0, limit);
        fill();
    }

    /** The line of a position, which is no earlier than the one last asked for. */
    int lineAt(int position) {
        line += lineBreaks(counted, position);
        counted = Math.max(counted, position);
        return line;
    }

    int lineBreaks(int from, int to) {
        int breaks = 0;
        for (int at = from; at < to; at++) {
            char letter = chars[at];
            if (letter <= '\r' && (letter == '\n' || (letter == '\r' && charAt(at + 1) != '\n'))) {
                breaks++;
            }
        }
        return breaks;
    }

    private void fill() {
        try {
            limit += IOUtils.read(requireNonNull(rest), chars, limit, chars.length - limit);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (limit < chars.length) {
            rest = null;
        }
        if (creates != null) {
            creates.scan(this);
        }
    }

    /** The end of one character of white space, or of the colour code that it starts. */
    int endOfSpace(int from) {
        return chars[from] == '\033' ? Math.max(from + 1, match(COLOUR_CODE, from)) : from + 1;
    }

    /** The end of text in which the closing quote is written twice to stand for itself. */
    int endOfDoubled(int from, char closer, int before) {
        for (int at = from; at < before; at++) {
            if (chars[at] == closer && charAt(++at) != closer) {
                return at;
            }
        }
        return UNCLOSED;
    }

    /** The end of text in which a backslash escapes, such as {@code E'it\'s'}. */
    int endOfEscaped(int from, char closer) {
        for (int at = from; at < limit; at++) {
            if (chars[at] == '\\') {
                at++;
            } else if (chars[at] == closer && charAt(++at) != closer) {
                return at;
            }
        }
        return UNCLOSED;
    }

    /** The end of text between three quotes, from after the first three. */
    int endOfTripleQuoted(int from, char closer) {
        for (int at = from; at < limit; at++) {
            if (chars[at] == '\\') {
                at++;
            } else if (chars[at] == closer && charAt(at + 1) == closer && charAt(at + 2) == closer) {
                return at + 3;
            }
        }
        return UNCLOSED;
    }

    /** The end of {@code q'[it's]'}, from its delimiter. */
    int endOfAlternativeQuoted(int from) {
        int pair = "[({<".indexOf(charAt(from));
        char closer = pair < 0 ? charAt(from) : "])}>".charAt(pair);
        for (int at = from + 1; at < limit; at++) {
            if (chars[at] == closer && charAt(at + 1) == '\'') {
                return at + 2;
            }
        }
        return UNCLOSED;
    }

    /** The end of {@code $tag$it's$tag$}, given where its first tag lies. */
    int endOfDollarQuoted(int tagStart, int tagEnd) {
        int length = tagEnd - tagStart;
        int before = limit - length + 1;
        for (int at = find('$', tagEnd, before); at >= 0; at = find('$', at + 1, before)) {
            if (Arrays.equals(chars, at, at + length, chars, tagStart, tagEnd)) {
                return at + length;
            }
        }
        return UNCLOSED;
    }

    int endOfBlockComment(int from, boolean nests) {
        int depth = 1;
        for (int at = from; at < limit - 1; at++) {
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
    int endOfLine(int from) {
        int at = from;
        while (at < limit && chars[at] != '\n' && chars[at] != '\r') {
            at++;
        }
        return at;
    }
}
