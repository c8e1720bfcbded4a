package io.waveplan.sql.lexer;

import io.waveplan.sql.statements.SqlStatement;
import io.waveplan.sql.statements.StatementSplitter;
import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How a migration's target writes quotes and comments, which decides where its statements end. */
public enum TargetSyntax {
    POSTGRESQL,
    SNOWFLAKE,
    BIGQUERY,
    /** Impala's too. */
    HIVE;

    private static final Pattern DOLLAR_TAG = Pattern.compile("\\$(?:[A-Za-z_\\P{ASCII}][\\w\\P{ASCII}]*+)?\\$");

    /** PostgreSQL joins two strings that only a line break parts, and the second is then read as the first is. */
    private static final Pattern CONTINUATION =
            Pattern.compile("[ \\t\\f]*+(?:--[^\\r\\n]*+)?[\\r\\n](?:\\s++|--[^\\r\\n]*+)*+'");

    /** The statements of a script, without their semicolons and the comments between them. */
    public List<SqlStatement> split(String script) {
        return new StatementSplitter(Tokens.of(script, this), this).statements();
    }

    /** A statement in which comments are spaces, and all within quotes is {@code _}. Every position stays as it is. */
    public String outline(String statement) {
        TextWindow text = TextWindow.of(statement, 1);
        char[] outline = statement.toCharArray();
        int at = 0;
        while (at < outline.length) {
            int comment = endOfComment(text, at);
            boolean inWord = at > 0
                    && Character.isJavaIdentifierPart(text.at(at - 1))
                    && Character.isJavaIdentifierPart(text.at(at));
            int end = comment != at || inWord ? comment : endOfQuotes(text, at);
            end = end == Quotes.UNCLOSED ? outline.length : end;
            Arrays.fill(outline, at, end, comment != at ? ' ' : '_');
            at = Math.max(end, at + 1);
        }
        return new String(outline);
    }

    public char nameQuote() {
        return this == POSTGRESQL || this == SNOWFLAKE ? '"' : '`';
    }

    /** Where the comment that starts here ends; the same position if none does. */
    int endOfComment(TextWindow text, int at) {
        char first = text.at(at);
        char second = text.at(at + 1);
        if (first == '/' && second == '*') {
            return Quotes.endOfBlockComment(text, at + 2, this == POSTGRESQL);
        }
        boolean toLineEnd = (first == '-' && second == '-')
                || (first == '/' && second == '/' && this == SNOWFLAKE)
                || (first == '#' && this == BIGQUERY);
        return toLineEnd ? Quotes.endOfLine(text, at) : at;
    }

    /** Where the string or quoted name that starts here ends; the same position if none does. */
    int endOfQuotes(TextWindow text, int at) {
        char first = text.at(at);
        if (first == nameQuote() && this != BIGQUERY) {
            return Quotes.endOfDoubled(text, at + 1, first, text.limit);
        }
        return switch (this) {
            case POSTGRESQL -> endInPostgres(text, at);
            case SNOWFLAKE ->
                first == '$' && text.at(at + 1) == '$'
                        ? Quotes.endOfDollarQuoted(text, at, at + 2)
                        : first == '\'' ? Quotes.endOfEscaped(text, at + 1, first) : at;
            case BIGQUERY, HIVE -> {
                if (first != '\'' && first != '"' && first != '`') {
                    yield at;
                }
                boolean tripled = this == BIGQUERY && text.at(at + 1) == first && text.at(at + 2) == first;
                yield tripled
                        ? Quotes.endOfTripleQuoted(text, at + 3, first)
                        : Quotes.endOfEscaped(text, at + 1, first);
            }
        };
    }

    private static int endInPostgres(TextWindow text, int at) {
        char first = text.at(at);
        if (first == '\'') {
            return Quotes.endOfDoubled(text, at + 1, first, text.limit);
        }
        if (at > 0 && text.at(at - 1) >= 128) {
            // To PostgreSQL a space from outside ASCII is a letter, and what follows it is part of that name.
            return at;
        }
        if ((first == 'e' || first == 'E') && text.at(at + 1) == '\'') {
            int end = Quotes.UNCLOSED;
            for (int from = at + 2; from >= 0; from = end == Quotes.UNCLOSED ? -1 : match(CONTINUATION, text, end)) {
                end = Quotes.endOfEscaped(text, from, '\'');
            }
            return end;
        }
        int tagEnd = first == '$' ? match(DOLLAR_TAG, text, at) : -1;
        return tagEnd < 0 ? at : Quotes.endOfDollarQuoted(text, at, tagEnd);
    }

    private static int match(Pattern pattern, TextWindow text, int from) {
        Matcher matcher = pattern.matcher(CharBuffer.wrap(text.chars, from, text.limit - from));
        return matcher.lookingAt() ? from + matcher.end() : -1;
    }
}
