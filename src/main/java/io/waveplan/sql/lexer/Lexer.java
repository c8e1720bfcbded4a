package io.waveplan.sql.lexer;

import java.util.Arrays;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a text into tokens, and passes over comments. A token that reaches the end of the source's window is read again
 * once the window has moved. The window doubles where it has to, so the time stays linear.
 */
public final class Lexer {
    /** No decision about a token looks further than this beyond its end. */
    private static final int LOOKAHEAD = 2 * Quotes.LONGEST_NAME;

    /** How goose, sql-migrate, dbmate, Play and MyBatis start the part of a migration that takes it back. */
    private static final Pattern UNDO_MARK =
            Pattern.compile("(?i)--[- ]*+(?:\\+goose down|\\+migrate down|migrate:down|!downs|//\\s?@undo)");

    private static final int LONGEST_UNDO_MARK = 40;

    public final SqlDialect dialect;
    private final TextWindow source;
    private final Recognizer recognizer;
    private Token token = Token.SEPARATOR;
    private Token previous = Token.SEPARATOR;
    private boolean firstOnLine;
    private boolean undoing;

    private int anchor;
    private int start;
    private int end;

    public Lexer(TextWindow source, SqlDialect dialect) {
        this(source, dialect, null);
    }

    /** For text that a target will run. Its quotes and comments are that target's, with no allowance for others. */
    Lexer(TextWindow source, TargetSyntax target) {
        this(source, SqlDialect.POSTGRESQL, target);
    }

    private Lexer(TextWindow source, SqlDialect dialect, @Nullable TargetSyntax target) {
        this.source = source;
        this.dialect = dialect;
        this.recognizer = new Recognizer(source, dialect, target);
    }

    public Token next() {
        previous = token;
        do {
            int from = end;
            scan(from);
            while (end > source.limit - LOOKAHEAD && source.hasMore()) {
                from -= moveWindow();
                scan(from);
            }
            undoing |= token == Token.COMMENT_TEXT
                    && end - start <= LONGEST_UNDO_MARK
                    && source.match(UNDO_MARK, start) >= 0;
        } while (token == Token.COMMENT_TEXT);
        return token;
    }

    /** The token after this one. */
    public Token peek() {
        return ahead(Lexer::token);
    }

    public boolean isFollowedBy(WordTable<?> words) {
        return ahead(next -> next.lookUp(words) != null);
    }

    public boolean isFollowedByAny(String symbols) {
        return ahead(next -> symbols.indexOf(next.charAt(0)) >= 0);
    }

    private <T> T ahead(Function<Lexer, T> question) {
        Token current = token;
        Token before = previous;
        boolean first = firstOnLine;
        boolean wasUndoing = undoing;
        int from = start();
        int to = end();
        next();
        T answer = question.apply(this);
        token = current;
        previous = before;
        undoing = wasUndoing;
        firstOnLine = first;
        start = anchor + from;
        end = anchor + to;
        return answer;
    }

    public Token token() {
        return token;
    }

    public Token previous() {
        return previous;
    }

    /** Whether the rest of the text takes a migration back. */
    public boolean isInUndoSection() {
        return undoing;
    }

    public boolean isFirstOnLine() {
        return firstOnLine;
    }

    /** Lets go of the text before this token, from which positions then count. */
    public void anchor() {
        anchor = start;
    }

    int start() {
        return start - anchor;
    }

    int end() {
        return end - anchor;
    }

    public int line() {
        return source.lineAt(start);
    }

    /** A letter of the token, or of what follows it. */
    public char charAt(int offset) {
        return source.at(start + offset);
    }

    public String text() {
        return new String(source.chars, start, end - start);
    }

    public char[] textFromAnchor(int length) {
        return Arrays.copyOfRange(source.chars, anchor, anchor + length);
    }

    public <T> @Nullable T lookUp(WordTable<T> words) {
        return token.isWord() ? words.get(source.chars, start, end) : null;
    }

    boolean isAloneOnLine() {
        return firstOnLine && recognizer.endsLine(end);
    }

    /** Makes the token the rest of its line, whatever quotes that holds. */
    public void takeLine() {
        end = Quotes.endOfLine(source, start);
        while (end > source.limit - LOOKAHEAD && source.hasMore()) {
            start -= moveWindow();
            end = Quotes.endOfLine(source, start);
        }
        token = Token.OTHER;
    }

    /** Passes over what isn't SQL, such as the rows of a COPY, and says whether the line that ends it was found. */
    public boolean skipLinesTo(String last) {
        while (end < source.limit) {
            start = end + 1;
            anchor = end;
            takeLine();
            if (charAt(0) == last.charAt(0) && text().strip().equals(last)) {
                return true;
            }
        }
        return false;
    }

    private int moveWindow() {
        int shift = anchor;
        source.moveTo(shift);
        anchor = 0;
        return shift;
    }

    private void scan(int from) {
        char[] chars = source.chars;
        int limit = source.limit;
        boolean first = from == 0;
        int at = from;
        for (; at < limit && Letters.isSpace(chars[at]); at++) {
            first |= chars[at] == '\n' || chars[at] == '\r';
        }
        firstOnLine = first;
        start = at;
        token = recognizer.tokenAt(at, previous, first);
        end = recognizer.end();
    }
}
