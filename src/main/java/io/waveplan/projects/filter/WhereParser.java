package io.waveplan.projects.filter;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserConstants;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.StringProvider;
import net.sf.jsqlparser.parser.Token;
import org.apache.commons.lang3.StringUtils;

/**
 * The text of a condition, and its syntax tree. JSqlParser is given only the skeleton, a token a line, with a placeholder
 * such as {@code w3} for each path and text. On the text itself it would take keys for reserved words, a backslash for
 * an escape and blank lines for the end, and would recurse and look ahead through all of SQL.
 */
final class WhereParser {
    static final int MAX_LENGTH = 16_000;

    private static final int MAX_DEPTH = 20;
    private static final int MAX_SECONDS = 2;
    private static final int TEXT = 1;
    private static final int WORD = 2;
    private static final int UNSUPPORTED_SYMBOL = 3;
    private static final String KEY = "(?:[\\p{L}_][\\p{L}\\p{N}_]*+|(?:\"[^\"]*+\")++)";
    private static final Pattern TOKEN = Pattern.compile(String.join(
            "|",
            "((?:'[^']*+')++)",
            "(" + KEY + "(?:\\." + KEY + ")*+)",
            "(?:\\d++\\.?\\d*+|\\.\\d++)(?:[eE][+-]?\\d{1,3}+)?",
            "(--|->|<=>|<<|>>|==|\\|\\||::|!(?!=)|[^\\s(),=<>!+-])",
            "<>|[<>!]=|\\S"));
    private static final Pattern PLACEHOLDER = Pattern.compile("'?\\bw(\\d++)'?");
    private static final Set<String> KEYWORDS =
            Set.of("AND", "OR", "NOT", "IN", "LIKE", "ILIKE", "ESCAPE", "BETWEEN", "IS", "NULL", "TRUE", "FALSE");
    private static final Set<String> UNSUPPORTED_KEYWORDS = Set.of(
            "SELECT", "CASE", "CAST", "EXISTS", "DISTINCT", "XOR", "RLIKE", "REGEXP", "SIMILAR", "ANY", "INTERVAL");

    private final List<MatchResult> tokens;

    WhereParser(String text) {
        if (text.isBlank()) {
            throw new InvalidWhereException("where is empty. Give a condition, such as kind = 'etl', or leave it out.");
        }
        if (text.length() > MAX_LENGTH) {
            throw new InvalidWhereException(String.format(
                    Locale.ROOT,
                    "where has %,d characters, and the limit is %,d. Shorten it.",
                    text.length(),
                    MAX_LENGTH));
        }
        this.tokens = TOKEN.matcher(text).results().toList();
    }

    Expression tree() {
        checkDepth();
        CCJSqlParser parser = new CCJSqlParser(new StringProvider(skeleton()));
        CompletableFuture<Boolean> inTime = new CompletableFuture<>();
        CompletableFuture<?> unused = inTime.completeOnTimeout(false, MAX_SECONDS, TimeUnit.SECONDS)
                .thenAccept(finished -> parser.interrupted = !finished);
        try {
            Expression tree = parser.Expression();
            if (parser.interrupted || parser.getToken(1).kind != CCJSqlParserConstants.EOF) {
                throw syntaxError(parser);
            }
            return tree;
        } catch (ParseException | IllegalArgumentException e) {
            throw syntaxError(parser);
        } finally {
            inTime.complete(true);
        }
    }

    /** A part of the tree in the user's own words. */
    String asWritten(Expression part) {
        return PLACEHOLDER
                .matcher(part.toString())
                .replaceAll(placeholder -> Matcher.quoteReplacement(
                        tokens.get(Integer.parseInt(placeholder.group(1))).group()));
    }

    private String skeleton() {
        StringJoiner skeleton = new StringJoiner("\n");
        for (int index = 0; index < tokens.size(); index++) {
            MatchResult token = tokens.get(index);
            String word = token.group().toUpperCase(Locale.ROOT);
            if (word.equals("'") || word.equals("\"")) {
                throw new InvalidWhereException(
                        "In where, the quote %s isn't closed. Inside a text, write a quote twice."
                                .formatted(located(token)));
            }
            if (token.group(UNSUPPORTED_SYMBOL) != null || UNSUPPORTED_KEYWORDS.contains(word)) {
                throw InvalidWhereException.unsupported(located(token));
            }
            boolean path = token.group(WORD) != null && !KEYWORDS.contains(word);
            skeleton.add(token.group(TEXT) != null ? "'w" + index + "'" : path ? "w" + index : word);
        }
        return skeleton.toString();
    }

    private void checkDepth() {
        int depth = 0;
        int negations = 0;
        for (MatchResult token : tokens) {
            depth += token.group().equals("(") ? 1 : token.group().equals(")") ? -1 : 0;
            negations = token.group().equalsIgnoreCase("NOT") ? negations + 1 : 0;
            if (depth + negations > MAX_DEPTH) {
                throw tooDeep();
            }
        }
    }

    private InvalidWhereException syntaxError(CCJSqlParser parser) {
        if (parser.interrupted) {
            return new InvalidWhereException(
                    "where takes more than %d s to read, which is the limit. Simplify it.".formatted(MAX_SECONDS));
        }
        Token next = parser.getToken(1);
        String cause = next.kind == CCJSqlParserConstants.EOF
                ? "it ends too early"
                : "it goes wrong from " + located(tokens.get(next.beginLine - 1));
        return new InvalidWhereException("where is no SQL condition: " + cause
                + ". Write one such as source.schema = 'sales' AND planning.wave <= 3.");
    }

    static InvalidWhereException tooDeep() {
        return new InvalidWhereException(
                "where is nested more than %d deep, which is the limit. Simplify it.".formatted(MAX_DEPTH));
    }

    private static String located(MatchResult token) {
        return "%s (at character %d)".formatted(StringUtils.abbreviate(token.group(), 60), token.start() + 1);
    }
}
