package io.waveplan.where;

import java.util.Locale;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.parser.CCJSqlParser;
import net.sf.jsqlparser.parser.CCJSqlParserConstants;
import net.sf.jsqlparser.parser.ParseException;
import net.sf.jsqlparser.parser.Token;
import net.sf.jsqlparser.parser.TokenMgrException;
import net.sf.jsqlparser.parser.StringProvider;
import org.apache.commons.lang3.StringUtils;

/**
 * Parses the text of a condition. JSqlParser reads all of SQL, recursively and with unbounded lookahead, so it is only
 * given text that is short, shallow, and free of the constructs that nest without parentheses.
 */
final class Syntax {
    static final int MAX_LENGTH = 16_000;
    static final int MAX_DEPTH = 20;

    private static final int MAX_SECONDS = 2;

    /** A quoted text, a word or path, a symbol that conditions use, or else (group 1) one that they don't. */
    private static final Pattern PIECE = Pattern.compile(
            "'[^']*+'|\"[^\"]*+\"|[\\p{L}\\p{N}_.]++|<>|[<>!]=|(--|->|<<|>>|\\|\\||::|[^\\s(),=<>+-])|\\S");

    private static final Set<String> NESTING_WORDS = Set.of("SELECT", "CASE", "EXISTS", "INTERVAL", "PRIOR", "WITH");

    private Syntax() {}

    static Expression parse(String text) {
        screen(text);
        CCJSqlParser parser = new CCJSqlParser(new StringProvider(text));
        CompletableFuture<Boolean> finished = new CompletableFuture<>();
        finished.completeOnTimeout(false, MAX_SECONDS, TimeUnit.SECONDS).thenAccept(inTime -> parser.interrupted = !inTime);
        try {
            Expression expression = parser.Expression();
            Token next = parser.getNextToken();
            if (parser.interrupted || next.kind != CCJSqlParserConstants.EOF) {
                throw refusal(parser, next);
            }
            return expression;
        } catch (ParseException e) {
            throw refusal(parser, parser.getToken(1));
        } catch (TokenMgrException | IllegalArgumentException e) {
            throw new InvalidWhereException("where can't be read: " + e.getMessage());
        } finally {
            finished.complete(true);
        }
    }

    private static void screen(String text) {
        if (text.isBlank()) {
            throw new InvalidWhereException("where is empty. Give a condition, such as kind = 'etl', or leave it out.");
        }
        if (text.length() > MAX_LENGTH) {
            throw new InvalidWhereException(String.format(
                    Locale.ROOT, "where has %,d characters, and the limit is %,d. Shorten it.", text.length(), MAX_LENGTH));
        }
        int depth = 0;
        int negations = 0;
        for (Matcher piece = PIECE.matcher(text); piece.find(); ) {
            String word = piece.group().toUpperCase(Locale.ROOT);
            if (word.equals("'") || word.equals("\"")) {
                throw new InvalidWhereException("In where, the quote at character %d isn't closed. Inside a text, write a quote twice."
                        .formatted(piece.start() + 1));
            }
            if (piece.group(1) != null || NESTING_WORDS.contains(word)) {
                throw InvalidWhereException.unsupported("%s (at character %d)".formatted(word, piece.start() + 1));
            }
            depth += word.equals("(") ? 1 : word.equals(")") ? -1 : 0;
            negations = word.equals("NOT") ? negations + 1 : 0;
            if (depth + negations > MAX_DEPTH) {
                throw new InvalidWhereException(
                        "where is nested more than %d deep, which is the limit. Simplify it.".formatted(MAX_DEPTH));
            }
        }
    }

    private static InvalidWhereException refusal(CCJSqlParser parser, Token token) {
        if (parser.interrupted) {
            return new InvalidWhereException(
                    "where takes more than %d s to read, which is the limit. Simplify it.".formatted(MAX_SECONDS));
        }
        String place = token.kind == CCJSqlParserConstants.EOF
                ? "it ends too early"
                : "it goes wrong at or after %s (line %d, column %d)"
                        .formatted(StringUtils.abbreviate(token.image, 60), token.beginLine, token.beginColumn);
        return new InvalidWhereException("where is no SQL condition: " + place
                + ". Put a text in single quotes, and a key that is a reserved word in double quotes.");
    }
}
