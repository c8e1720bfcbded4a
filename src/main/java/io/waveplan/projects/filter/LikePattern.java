package io.waveplan.projects.filter;

import java.util.stream.IntStream;

/**
 * A LIKE pattern. Matching goes back only to the latest {@code %}, so at worst it costs the length of the text times
 * that of the pattern, where a regular expression could take exponential time.
 */
final class LikePattern {
    static final int NO_ESCAPE = -1;

    private static final int ANY_RUN = -2;
    private static final int ANY_ONE = -3;

    private final int[] symbols;
    private final boolean ignoreCase;

    LikePattern(String pattern, int escape, boolean ignoreCase) {
        this.ignoreCase = ignoreCase;
        IntStream.Builder read = IntStream.builder();
        boolean escaped = false;
        for (int character : pattern.codePoints().toArray()) {
            if (escaped) {
                read.add(fold(character));
            } else if (character != escape) {
                read.add(character == '%' ? ANY_RUN : character == '_' ? ANY_ONE : fold(character));
            }
            escaped = !escaped && character == escape;
        }
        if (escaped) {
            throw new InvalidWhereException(
                    "In where, the pattern '%s' ends in its ESCAPE character. Write that twice.".formatted(pattern));
        }
        this.symbols = read.build().toArray();
    }

    boolean matches(String text) {
        int at = 0;
        int symbol = 0;
        int afterRun = -1;
        int endOfRun = 0;
        while (at < text.length()) {
            int character = text.codePointAt(at);
            if (symbol < symbols.length && symbols[symbol] == ANY_RUN) {
                afterRun = ++symbol;
                endOfRun = at;
            } else if (symbol < symbols.length && (symbols[symbol] == ANY_ONE || symbols[symbol] == fold(character))) {
                symbol++;
                at += Character.charCount(character);
            } else if (afterRun >= 0) {
                endOfRun = text.offsetByCodePoints(endOfRun, 1);
                at = endOfRun;
                symbol = afterRun;
            } else {
                return false;
            }
        }
        while (symbol < symbols.length && symbols[symbol] == ANY_RUN) {
            symbol++;
        }
        return symbol == symbols.length;
    }

    private int fold(int character) {
        return ignoreCase ? Character.toLowerCase(Character.toUpperCase(character)) : character;
    }
}
