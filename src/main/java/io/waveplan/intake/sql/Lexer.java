package io.waveplan.intake.sql;

import java.util.Arrays;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a text into tokens, and passes over comments. A token that reaches the end of the source's window is read again
 * once the window has moved. The window doubles where it has to, so the time stays linear.
 */
final class Lexer {
    /** No decision about a token looks further than this beyond its end. */
    private static final int LOOKAHEAD = 2 * Quotes.LONGEST_NAME;

    private static final Pattern AFTER_GO = Pattern.compile("[ \\t]*+\\d*+[ \\t;]*+(?:--|/\\*|[\\r\\n]|$)");
    private static final Pattern AFTER_SLASH = Pattern.compile("[ \\t]*+(?:[\\r\\n]|$)");
    private static final Pattern DOLLAR_TAG = Pattern.compile("\\$(?:[\\p{L}_][\\p{L}\\w]{0,62}+)?\\$");

    /** How goose, sql-migrate, dbmate, Play and MyBatis start the part of a migration that takes it back. */
    private static final Pattern UNDO_MARK =
            Pattern.compile("(?i)--[- ]*+(?:\\+goose down|\\+migrate down|migrate:down|!downs|//\\s?@undo)");

    private static final int LONGEST_UNDO_MARK = 40;

    final Dialect dialect;
    private final Source source;
    private final @Nullable TargetSyntax target;
    private Token token = Token.SEPARATOR;
    private Token previous = Token.SEPARATOR;
    private boolean firstOnLine;
    private boolean undoing;

    /** Where the dialect isn't known, comments nest until one shows that they don't. */
    private boolean commentsNest;

    private int anchor;
    private int start;
    private int end;

    Lexer(Source source, Dialect dialect) {
        this(source, dialect, null);
    }

    /** For text that a target will run. Its quotes and comments are that target's, with no allowance for others. */
    Lexer(Source source, TargetSyntax target) {
        this(source, Dialect.POSTGRESQL, target);
    }

    private Lexer(Source source, Dialect dialect, @Nullable TargetSyntax target) {
        this.source = source;
        this.target = target;
        this.dialect = dialect;
        this.commentsNest = dialect != Dialect.PLSQL && dialect != Dialect.TERADATA;
    }

    Token next() {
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
    Token peek() {
        return ahead(Lexer::token);
    }

    boolean isFollowedBy(Words<?> words) {
        return ahead(next -> next.lookUp(words) != null);
    }

    boolean isFollowedByAny(String symbols) {
        return ahead(next -> symbols.indexOf(next.letter(0)) >= 0);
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

    Token token() {
        return token;
    }

    Token previous() {
        return previous;
    }

    /** Whether the rest of the text takes a migration back. */
    boolean isInUndoSection() {
        return undoing;
    }

    boolean isFirstOnLine() {
        return firstOnLine;
    }

    /** Lets go of the text before this token, from which positions then count. */
    void anchor() {
        anchor = start;
    }

    int start() {
        return start - anchor;
    }

    int end() {
        return end - anchor;
    }

    int line() {
        return source.lineAt(start);
    }

    /** A letter of the token, or of what follows it. */
    char letter(int offset) {
        return source.at(start + offset);
    }

    String text() {
        return new String(source.chars, start, end - start);
    }

    char[] textFromAnchor(int length) {
        return Arrays.copyOfRange(source.chars, anchor, anchor + length);
    }

    <T> @Nullable T lookUp(Words<T> words) {
        return token.isWord() ? words.get(source.chars, start, end) : null;
    }

    boolean isAloneOnLine() {
        return firstOnLine && source.match(AFTER_SLASH, end) >= 0;
    }

    /** Makes the token the rest of its line, whatever quotes that holds. */
    void takeLine() {
        end = Quotes.line(source, start);
        while (end > source.limit - LOOKAHEAD && source.hasMore()) {
            start -= moveWindow();
            end = Quotes.line(source, start);
        }
        token = Token.OTHER;
    }

    /** Passes over the rows that follow {@code COPY … FROM stdin;}, and says whether their end was found. */
    boolean skipRows() {
        while (end < source.limit) {
            start = end + 1;
            anchor = end;
            takeLine();
            if (letter(0) == '\\' && letter(1) == '.' && text().strip().length() == 2) {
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
        end = Math.min(at + 1, limit);
        if (at == limit) {
            token = Token.END_OF_TEXT;
        } else if (target != null) {
            token = inTarget(target, chars[at]);
        } else {
            token = Letters.isInWord(chars[at]) ? word() : symbol(chars[at]);
        }
    }

    private Token inTarget(TargetSyntax syntax, char letter) {
        int close = syntax.endOfComment(source, start);
        if (close != start) {
            return until(close, Token.COMMENT_TEXT);
        }
        close = syntax.endOfQuotes(source, start);
        if (close != start) {
            return until(close, letter == syntax.nameQuote() ? Token.QUOTED : Token.STRING);
        }
        boolean digit = letter >= '0' && letter <= '9';
        return digit || "`$@{".indexOf(letter) >= 0 ? Token.OTHER : Letters.isInWord(letter) ? word() : symbol(letter);
    }

    private Token symbol(char letter) {
        char second = source.at(end);
        return switch (letter) {
            case '(' -> Token.OPEN_PAREN;
            case ')' -> Token.CLOSE_PAREN;
            case ']' -> dialect == Dialect.TSQL ? Token.OTHER : Token.CLOSE_PAREN;
            case ',' -> Token.COMMA;
            case '.' -> Token.DOT;
            case ';' -> Token.SEMICOLON;
            case '=' -> Token.EQUALS;
            case '%' -> Token.PERCENT;
            case '\'' -> until(Quotes.doubled(source, end, '\'', source.limit), Token.STRING);
            case '"' -> until(Quotes.doubled(source, end, '"', source.limit), Token.QUOTED);
            case '[' -> opensName(second) ? shortName(']') : Token.OPEN_PAREN;
            case '`' -> shortName('`');
            case ':' ->
                second == ':'
                        ? until(end + 1, Token.DOUBLE_COLON)
                        : second == '=' ? until(end + 1, Token.ASSIGN) : Token.OTHER;
            case '-' -> second == '-' ? until(Quotes.line(source, end), Token.COMMENT_TEXT) : Token.OTHER;
            case '/' -> slash(second);
            case '$' -> dollar();
            case '@' -> atSign();
            case '#', '&', '{' -> Letters.endOfWord(source, dialect, start) > start ? word() : Token.OTHER;
            default -> Token.OTHER;
        };
    }

    private Token word() {
        end = Math.max(end, Letters.endOfWord(source, dialect, start));
        char first = source.chars[start];
        if (first >= '0' && first <= '9') {
            return Token.OTHER;
        }
        if (end - start <= 2 && target == null) {
            int last = source.chars[end - 1] | 0x20;
            if (source.at(end) == '\'' && (end - start == 1 || (last == 'q' && (first | 0x20) == 'n'))) {
                return prefixedString(last);
            }
            if (firstOnLine
                    && (first | 0x20) == 'g'
                    && last == 'o'
                    && dialect.mayBe(Dialect.TSQL)
                    && source.match(AFTER_GO, end) >= 0) {
                return Token.SEPARATOR;
            }
        }
        Token keyword = Token.KEYWORDS.get(source.chars, start, end);
        // Next to a dot, a keyword is part of a name.
        boolean dotted = (previous == Token.DOT && source.chars[start - 1] == '.')
                || (keyword != null && keyword.isName() && source.at(end) == '.');
        return keyword == null || dotted ? Token.WORD : keyword;
    }

    private Token prefixedString(int prefix) {
        int close = switch (prefix) {
            case 'q' -> Quotes.alternative(source, end + 1);
            case 'e' -> Quotes.escaped(source, end + 1, '\'');
            default -> Quotes.doubled(source, end + 1, '\'', source.limit);
        };
        return until(close, Token.STRING);
    }

    private Token slash(char second) {
        if (second == '*') {
            int close = Quotes.comment(source, end + 1, commentsNest);
            if (close == Quotes.NEVER && commentsNest && dialect == Dialect.COMMON && !source.hasMore()) {
                commentsNest = false;
                close = Quotes.comment(source, end + 1, false);
            }
            return until(close, Token.COMMENT_TEXT);
        }
        return dialect == Dialect.PLSQL && isAloneOnLine() ? Token.SEPARATOR : Token.OTHER;
    }

    private Token dollar() {
        boolean quotes = dialect == Dialect.POSTGRESQL
                || (dialect == Dialect.COMMON && (previous == Token.AS || previous == Token.DO));
        int tagEnd = quotes ? source.match(DOLLAR_TAG, start) : -1;
        return tagEnd < 0 ? word() : until(Quotes.dollar(source, start, tagEnd), Token.STRING);
    }

    private Token atSign() {
        int placeholderEnd = dialect.mayBe(Dialect.POSTGRESQL) ? Letters.endOfPlaceholder(source, start) : -1;
        if (placeholderEnd >= 0) {
            return until(placeholderEnd, Token.WORD);
        }
        boolean variable = dialect == Dialect.TSQL || (dialect == Dialect.COMMON && !followsValue());
        return variable
                ? until(Letters.endOfWord(source, dialect, source.at(end) == '@' ? end + 1 : end), Token.VARIABLE)
                : Token.AT_SIGN;
    }

    /** Outside T-SQL a bracket belongs to an array, unless it is a template's place for a database. */
    private boolean opensName(char second) {
        return dialect == Dialect.TSQL
                || (dialect.mayBe(Dialect.TERADATA)
                        && !followsValue()
                        && (Character.isLetter(second) || second == '$'));
    }

    private boolean followsValue() {
        return start > 0 && (Letters.isInWord(source.chars[start - 1]) || ")]\"".indexOf(source.chars[start - 1]) >= 0);
    }

    private Token shortName(char closer) {
        int close = Quotes.doubled(source, end, closer, Math.min(source.limit, end + Quotes.LONGEST_NAME));
        return close == Quotes.NEVER ? Token.OTHER : until(close, Token.QUOTED);
    }

    private Token until(int position, Token found) {
        end = position == Quotes.NEVER ? source.limit : position;
        return position == Quotes.NEVER ? Token.UNCLOSED : found;
    }
}
