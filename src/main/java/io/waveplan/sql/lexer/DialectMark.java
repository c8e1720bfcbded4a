package io.waveplan.sql.lexer;

import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Something in a script that speaks for a dialect: one of some words, or a token in a certain place.
 *
 * @param words separated by white space; empty if the mark is a token
 */
public record DialectMark(String words, @Nullable Token token, Predicate<MarkContext> place, int votes) {
    static final int SURE = 4;

    /** More than all other marks of a script can gather. */
    private static final int CONCLUSIVE = Integer.MAX_VALUE / 4;

    /** Words that are rare in other dialects. */
    public static DialectMark likelyWords(String words) {
        return new DialectMark(words, null, anywhere -> true, 1);
    }

    /** Words that no other dialect has, unless a user chose one as a name. */
    public static DialectMark sureWords(String words) {
        return new DialectMark(words, null, anywhere -> true, SURE);
    }

    public static DialectMark sure(Token token, Predicate<MarkContext> place) {
        return new DialectMark("", token, place, SURE);
    }

    /** A mark that ends the search, as what follows it may look like anything. */
    public static DialectMark conclusive(Token token, Predicate<MarkContext> place) {
        return new DialectMark("", token, place, CONCLUSIVE);
    }
}
