package io.waveplan.sql.lexer;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Says which token starts at a position, and where it ends, by the rules of a dialect or of a target. */
final class Recognizer {
    private static final Pattern AFTER_GO = Pattern.compile("[ \\t]*+\\d*+[ \\t;]*+(?:--|/\\*|[\\r\\n]|$)");
    private static final Pattern END_OF_LINE = Pattern.compile("[ \\t]*+(?:[\\r\\n]|$)");
    private static final Pattern DOLLAR_TAG = Pattern.compile("\\$(?:[\\p{L}_][\\p{L}\\w]{0,62}+)?\\$");

    /** A variable of psql that stands for a schema. Oracle's rows in a trigger look the same. */
    private static final Pattern PSQL_SCHEMA =
            Pattern.compile("(?i):(?!new\\.|old\\.)(?:[a-z_]\\w*+|\"\\w++\")(?=\\.)");

    private final TextWindow source;
    private final SqlDialect dialect;
    private final @Nullable TargetSyntax target;

    /** Where the dialect isn't known, comments nest until one shows that they don't. */
    private boolean commentsNest;

    private Token previous = Token.SEPARATOR;
    private boolean firstOnLine;
    private int start;
    private int end;

    Recognizer(TextWindow source, SqlDialect dialect, @Nullable TargetSyntax target) {
        this.source = source;
        this.dialect = dialect;
        this.target = target;
        this.commentsNest = dialect != SqlDialect.PLSQL && dialect != SqlDialect.TERADATA;
    }

    Token tokenAt(int position, Token before, boolean startsLine) {
        previous = before;
        firstOnLine = startsLine;
        start = position;
        if (position == source.limit) {
            return until(position, Token.END_OF_TEXT);
        }
        end = position + 1;
        char letter = source.chars[position];
        if (target != null) {
            return inTarget(target, letter);
        }
        return Letters.isInWord(letter) ? word() : symbol(letter);
    }

    /** Where the last token ends. */
    int end() {
        return end;
    }

    /** Whether only blanks follow a position on its line. */
    boolean endsLine(int position) {
        return source.match(END_OF_LINE, position) >= 0;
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
            case ']' -> dialect == SqlDialect.TSQL ? Token.OTHER : Token.CLOSE_PAREN;
            case ',' -> Token.COMMA;
            case '.' -> Token.DOT;
            case ';' -> Token.SEMICOLON;
            case '=' -> Token.EQUALS;
            case '%' -> Token.PERCENT;
            case '\'' -> until(Quotes.endOfDoubled(source, end, '\'', source.limit), Token.STRING);
            case '"' -> until(Quotes.endOfDoubled(source, end, '"', source.limit), Token.QUOTED);
            case '[' -> opensName(second) ? shortName(']') : Token.OPEN_PAREN;
            case '`' -> shortName('`');
            case ':' -> colon(second);
            case '-' -> second == '-' ? until(Quotes.endOfLine(source, end), Token.COMMENT_TEXT) : Token.OTHER;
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
                    && dialect.mayBe(SqlDialect.TSQL)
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
            case 'q' -> Quotes.endOfAlternativeQuoted(source, end + 1);
            case 'e' -> Quotes.endOfEscaped(source, end + 1, '\'');
            default -> Quotes.endOfDoubled(source, end + 1, '\'', source.limit);
        };
        return until(close, Token.STRING);
    }

    private Token slash(char second) {
        if (second == '*') {
            int close = Quotes.endOfBlockComment(source, end + 1, commentsNest);
            if (close == Quotes.UNCLOSED && commentsNest && dialect == SqlDialect.COMMON && !source.hasMore()) {
                commentsNest = false;
                close = Quotes.endOfBlockComment(source, end + 1, false);
            }
            return until(close, Token.COMMENT_TEXT);
        }
        return dialect == SqlDialect.PLSQL && firstOnLine && endsLine(end) ? Token.SEPARATOR : Token.OTHER;
    }

    private Token colon(char second) {
        if (second == ':' || second == '=') {
            return until(end + 1, second == ':' ? Token.DOUBLE_COLON : Token.ASSIGN);
        }
        int variableEnd = target == null && dialect.mayBe(SqlDialect.POSTGRESQL) && !followsValue()
                ? source.match(PSQL_SCHEMA, start)
                : -1;
        return variableEnd < 0 ? Token.OTHER : until(variableEnd, Token.WORD);
    }

    private Token dollar() {
        boolean quotes = dialect == SqlDialect.POSTGRESQL
                || (dialect == SqlDialect.COMMON && (previous == Token.AS || previous == Token.DO));
        int tagEnd = quotes ? source.match(DOLLAR_TAG, start) : -1;
        return tagEnd < 0 ? word() : until(Quotes.endOfDollarQuoted(source, start, tagEnd), Token.STRING);
    }

    private Token atSign() {
        int placeholderEnd = dialect.mayBe(SqlDialect.POSTGRESQL) ? Letters.endOfPlaceholder(source, start) : -1;
        if (placeholderEnd >= 0) {
            return until(placeholderEnd, Token.WORD);
        }
        boolean variable = dialect == SqlDialect.TSQL || (dialect == SqlDialect.COMMON && !followsValue());
        return variable
                ? until(Letters.endOfWord(source, dialect, source.at(end) == '@' ? end + 1 : end), Token.VARIABLE)
                : Token.AT_SIGN;
    }

    /** Outside T-SQL a bracket belongs to an array, unless it is a template's place for a database. */
    private boolean opensName(char second) {
        return dialect == SqlDialect.TSQL
                || (dialect.mayBe(SqlDialect.TERADATA)
                        && !followsValue()
                        && (Character.isLetter(second) || second == '$'));
    }

    private boolean followsValue() {
        return start > 0 && (Letters.isInWord(source.chars[start - 1]) || ")]\"".indexOf(source.chars[start - 1]) >= 0);
    }

    private Token shortName(char closer) {
        int close = Quotes.endOfDoubled(source, end, closer, Math.min(source.limit, end + Quotes.LONGEST_NAME));
        return close == Quotes.UNCLOSED ? Token.OTHER : until(close, Token.QUOTED);
    }

    private Token until(int position, Token found) {
        end = position == Quotes.UNCLOSED ? source.limit : position;
        return position == Quotes.UNCLOSED ? Token.UNCLOSED : found;
    }
}
