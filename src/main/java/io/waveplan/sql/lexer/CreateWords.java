package io.waveplan.sql.lexer;

import java.nio.CharBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds each CREATE in a text by its letters alone, ahead of the {@link Lexer} and with no idea of quotes, comments or
 * dialects. So none can be hidden from it by a quote that isn't closed, or is misread. The lexer only adds what it took
 * each for.
 */
public final class CreateWords {
    private static final String CREATE = "create";

    /** How far the search may move on, by the low five bits of the sixth character. A letter has the same in both cases. */
    private static final int[] STEPS = IntStream.range(0, 32)
            .map(bits -> CREATE.length() - 1 - CREATE.lastIndexOf(0x60 | bits, CREATE.length() - 2))
            .toArray();

    /** How far it looks to either side. The lexer stays further than twice this from the end of its window. */
    private static final int REACH = 200;

    private static final Pattern LASTING_DEFINITION = Pattern.compile("""
            (?ix) create (?: [\\s*/!]++ (?!temp|volatile) \\S++ ){0,8}? [\\s*/!]++
            (?: table|view|proc|procedure|function|trigger|index|sequence|type|package|synonym|schema|macro )
            \\s++ (?! (?:to|from)\\b | \\[?\\# ) [\\p{L}_"`\\[$&{@:]""");

    /** Some servers run a comment that starts so. */
    private static final Pattern VERSIONED_COMMENT = Pattern.compile("/\\*M?!\\d*+\\s*+$");

    private final Queue<CreateWord> ahead = new ArrayDeque<>();
    private final Queue<CreateWord> passed = new ArrayDeque<>();
    private long nextOffset = Long.MAX_VALUE;
    private long scanned;
    private int line;

    /** How much a CREATE looks like the start of a statement that defines something lasting. */
    public enum CreateLook {
        OTHER,
        /** It is first on its line, or follows a semicolon. */
        STATEMENT,
        /** It is in the first column. */
        UNINDENTED,
        IN_VERSIONED_COMMENT
    }

    /** A CREATE, and the kind of token that it is or lies in. One in a line that was skipped lies in {@link Token#OTHER}. */
    public record CreateWord(long offset, int line, CreateLook look, Token token) {}

    CreateWords(int firstLine) {
        this.line = firstLine;
    }

    /** Takes the next one that the lexer has passed, if it lies before the offset. */
    public @Nullable CreateWord takeBefore(long offset) {
        CreateWord first = passed.peek();
        return first != null && first.offset < offset ? passed.remove() : null;
    }

    /** Forgets those before the offset, as they are data or are counted elsewhere. */
    public void discardBefore(long offset) {
        pass(offset, offset, Token.OTHER);
        while (!passed.isEmpty() && passed.element().offset < offset) {
            passed.remove();
        }
    }

    /** Takes note of a token. */
    void pass(long start, long end, Token token) {
        while (nextOffset < end) {
            CreateWord word = ahead.remove();
            passed.add(word.offset < start ? word : new CreateWord(word.offset, word.line, word.look, token));
            nextOffset = ahead.isEmpty() ? Long.MAX_VALUE : ahead.element().offset;
        }
    }

    /** Searches what is new in the window. */
    void scan(TextWindow window) {
        int counted = (int) (scanned - window.offset);
        int end = Math.max(counted, window.hasMore() ? window.limit - REACH : window.limit);
        for (int at = find(window, counted, end); at < end; at = find(window, at + 1, end)) {
            line += window.lineBreaks(counted, at);
            counted = at;
            ahead.add(new CreateWord(window.offset + at, line, lookOf(window, at), Token.OTHER));
            nextOffset = ahead.element().offset;
        }
        if (window.hasMore()) {
            line += window.lineBreaks(counted, end);
        }
        scanned = window.offset + end;
    }

    /** The first that starts before the end, or else the end. Horspool's search looks at about every fifth character. */
    private static int find(TextWindow window, int from, int end) {
        char[] chars = window.chars;
        int last = CREATE.length() - 1;
        int stop = Math.min(end, window.limit - last);
        for (int at = from; at < stop; at += STEPS[chars[at + last] & 31]) {
            if ((chars[at] | 0x20) == 'c' && isCreate(window, at)) {
                return at;
            }
        }
        return end;
    }

    private static boolean isCreate(TextWindow window, int at) {
        for (int letter = 1; letter < CREATE.length(); letter++) {
            if ((window.charAt(at + letter) | 0x20) != CREATE.charAt(letter)) {
                return false;
            }
        }
        char after = window.charAt(at + CREATE.length());
        return (Lexer.isSpace(after) || after == '*' || after == '/' || after == '-')
                && !continuesWord(window.chars, at);
    }

    /** A terminal's colour code ends in a letter too. */
    private static boolean continuesWord(char[] chars, int at) {
        boolean coloured = at > 2 && chars[at - 1] == 'm' && (chars[at - 2] == '[' || Character.isDigit(chars[at - 2]));
        return at > 0 && !coloured && (Character.isLetter(chars[at - 1]) || chars[at - 1] == '_');
    }

    private static CreateLook lookOf(TextWindow window, int at) {
        char[] chars = window.chars;
        int from = Math.max(0, at - REACH);
        int before = at - 1;
        while (before >= from && (chars[before] == ' ' || chars[before] == '\t')) {
            before--;
        }
        char last = before < from ? '\n' : chars[before];
        boolean startsLine = last == '\n' || last == '\r';
        if (!startsLine && last != ';') {
            boolean versioned = (last == '!' || Character.isDigit(last))
                    && VERSIONED_COMMENT
                            .matcher(CharBuffer.wrap(chars, from, at - from))
                            .find();
            return versioned ? CreateLook.IN_VERSIONED_COMMENT : CreateLook.OTHER;
        }
        if (!LASTING_DEFINITION
                .matcher(CharBuffer.wrap(chars, at, Math.min(REACH, window.limit - at)))
                .lookingAt()) {
            return CreateLook.OTHER;
        }
        return startsLine && before == at - 1 ? CreateLook.UNINDENTED : CreateLook.STATEMENT;
    }
}
