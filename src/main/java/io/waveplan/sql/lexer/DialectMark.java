package io.waveplan.sql.lexer;

import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;

/**
 * Something in a script that speaks for a dialect. The marks of all files are added up, so no one mark has to settle it.
 *
 * <p><b>Weights.</b> A <i>likely</i> mark has 1 vote, and a <i>sure</i> one 4. Within a file, a sure mark gets one more
 * vote for each of two repeats, and a likely one for one repeat. So a column that is named like a keyword can't gather
 * votes, and it takes two different sure marks to tell a file from the rest of its input. Call a mark sure only if no
 * user would write it by chance: {@code surePhrases("distributed by")}, and not the word {@code distributed}.
 *
 * <p><b>Owning and borrowing.</b> A mark has one owner: the dialect to take if nothing else is known. Every other dialect
 * that has the same syntax <i>borrows</i> it, with {@link #borrowedWords}, {@link #borrowed} or, for a close relative,
 * {@link #borrowedFrom}. Borrowed votes count only for a dialect that has shown itself: its own votes reach those of a sure
 * mark, and a 32nd of what it borrows. So a relative wins over its original by any fair share of marks of its own, and
 * never without them. A file's borrowed marks also never set it apart from an input of the borrower's dialect.
 *
 * <p><b>To add a dialect,</b> own what only it has, and go through the marks of all other dialects to borrow each that
 * its scripts may hold too. The text is cut into tokens as {@link SqlDialect#GENERIC}, so a mark on a comment that only
 * this dialect has should skip that line with {@link MarkContext#skipClientCommand}, lest a quote in it hide what follows.
 */
public sealed interface DialectMark {
    int LIKELY = 1;
    int SURE = 4;

    /** Words that are rare in other dialects. Here and below, a symbol such as {@code #} stands for every token that starts with it. */
    static DialectMark likelyWords(String words) {
        return likely(words, anywhere -> true);
    }

    /** Words that no other dialect has, unless a user chose one as a name. */
    static DialectMark sureWords(String words) {
        return sure(words, anywhere -> true);
    }

    /** Rows of words and symbols, such as {@code "engine ="}, each with blanks between its tokens. Its first word is what is borrowed. */
    static DialectMark surePhrases(String... phrases) {
        return new PhraseMark(List.of(phrases), SURE);
    }

    static DialectMark likelyPhrases(String... phrases) {
        return new PhraseMark(List.of(phrases), LIKELY);
    }

    static DialectMark likely(String words, Predicate<MarkContext> place) {
        return new WordMark(words, place, LIKELY);
    }

    static DialectMark sure(String words, Predicate<MarkContext> place) {
        return new WordMark(words, place, SURE);
    }

    static DialectMark likely(Token token, Predicate<MarkContext> place) {
        return new TokenMark(token, place, LIKELY, false);
    }

    static DialectMark sure(Token token, Predicate<MarkContext> place) {
        return new TokenMark(token, place, SURE, false);
    }

    /** A mark that counts as two sure ones and ends the search in its file, as what follows it may look like anything. */
    static DialectMark conclusive(Token token, Predicate<MarkContext> place) {
        return new TokenMark(token, place, 2 * SURE, true);
    }

    /** What a dump tool writes in the first lines of a file, comments included, in this letter case. It counts as two sure marks. */
    static DialectMark heading(String text) {
        return new HeadingMark(text);
    }

    /** Files with these extensions are always read, and each is a sure mark. */
    static DialectMark extensions(String extensions) {
        return new ExtensionMark(extensions, false);
    }

    /** Extensions that other things than SQL have too. Such a file is read if it starts as SQL does, and is a likely mark. */
    static DialectMark sharedExtensions(String extensions) {
        return new ExtensionMark(extensions, true);
    }

    /** Borrows the marks that other dialects have on these words or symbols, and on phrases that start with them. */
    static DialectMark borrowedWords(String words) {
        Set<String> keys = Set.copyOf(List.of(StringUtils.split(words)));
        return new BorrowedMarks((owner, key) -> keys.contains(key));
    }

    /** Borrows the marks that other dialects have on these tokens. */
    static DialectMark borrowed(Token... tokens) {
        Set<Token> keys = Set.of(tokens);
        return new BorrowedMarks((owner, key) -> keys.contains(key));
    }

    /** Borrows every mark that the original owns. */
    static DialectMark borrowedFrom(SqlDialect original) {
        return new BorrowedMarks((owner, key) -> owner.equals(original));
    }

    /** Each of the words, which white space separates, is a mark of its own. */
    record WordMark(String words, Predicate<MarkContext> place, int votes) implements DialectMark {}

    record PhraseMark(List<String> phrases, int votes) implements DialectMark {}

    record TokenMark(Token token, Predicate<MarkContext> place, int votes, boolean endsSearch) implements DialectMark {}

    record HeadingMark(String text) implements DialectMark {}

    record ExtensionMark(String extensions, boolean shared) implements DialectMark {}

    /** The test is given another dialect, and the word or {@link Token} of one of its marks. */
    record BorrowedMarks(BiPredicate<SqlDialect, Object> test) implements DialectMark {}
}
