package io.waveplan.sql.references;

import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.lexer.WordTable;
import io.waveplan.sql.statements.QualifiedName;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Works out the text that an expression of strings, variables and common string functions gives. */
final class TextExpressions {
    private static final int DEEPEST = 32;
    private static final Pattern FORMAT_FIELD = Pattern.compile("%(?:(\\d{1,3})\\$)?-?\\d{0,3}([a-zA-Z%])");
    private static final TextValue LITERAL = TextValue.of("''");

    private static final WordTable<TextFunction> FUNCTIONS = new WordTable<TextFunction>()
            .put(TextFunction.CONCAT, "concat")
            .put(TextFunction.CONCAT_WITH_SEPARATOR, "concat_ws")
            .put(TextFunction.FORMAT, "format formatmessage")
            .put(TextFunction.REPLACE, "replace oreplace")
            .put(TextFunction.CHARACTER, "char chr nchar")
            .put(TextFunction.ANY_ARGUMENT, "coalesce isnull ifnull nvl")
            .put(TextFunction.LITERAL, "quote_literal quote_nullable quote enquote_literal")
            .put(TextFunction.BRACKETS, "quotename")
            .put(TextFunction.SECOND_ARGUMENT, "convert")
            .put(
                    TextFunction.FIRST_ARGUMENT,
                    "cast upper lower trim ltrim rtrim to_clob quote_ident enquote_name simple_sql_name sql_object_name");

    private enum TextFunction {
        CONCAT,
        CONCAT_WITH_SEPARATOR,
        FORMAT,
        REPLACE,
        CHARACTER,
        ANY_ARGUMENT,
        LITERAL,
        BRACKETS,
        FIRST_ARGUMENT,
        SECOND_ARGUMENT
    }

    private final Tokens tokens;
    private final ReferenceCollector references;
    private final IntFunction<TextValue> variableAt;
    private int at;

    TextExpressions(Tokens tokens, ReferenceCollector references, IntFunction<TextValue> variableAt) {
        this.tokens = tokens;
        this.references = references;
        this.variableAt = variableAt;
    }

    TextValue valueAt(int start) {
        at = start;
        return expression(0);
    }

    /** The position after the last expression that was read. */
    int end() {
        return at;
    }

    /** Writes the alternatives out, as far as the definition's allowance goes. */
    List<String> write(TextValue value) {
        return value.alternatives().stream()
                .map(tree -> references.spend(tree.cost) ? tree.write() : String.valueOf(TextValue.GAP))
                .distinct()
                .toList();
    }

    /** The position after the mark that a variable has in some dialects. */
    int skipMark(int position) {
        return tokens.is(position, Token.AT_SIGN) || tokens.isSymbol(position, ':') ? position + 1 : position;
    }

    private TextValue expression(int depth) {
        if (depth > DEEPEST) {
            return TextValue.UNKNOWN;
        }
        TextValue value = term(depth);
        while (true) {
            if (tokens.is(at, Token.DOUBLE_COLON)) {
                at = tokens.skipParentheses(at + 2);
                continue;
            }
            int operator =
                    tokens.isSymbol(at, '+') ? 1 : tokens.isSymbol(at, '|') && tokens.isSymbol(at + 1, '|') ? 2 : 0;
            if (operator == 0 && !(tokens.is(at - 1, Token.STRING) && tokens.is(at, Token.STRING))) {
                return value;
            }
            if (!references.spend(1)) {
                return value.followedBy(TextValue.UNKNOWN);
            }
            at += operator;
            value = value.followedBy(term(depth));
        }
    }

    private TextValue term(int depth) {
        int start = skipMark(at);
        Token token = tokens.at(start);
        int end = token.isName() ? QualifiedName.at(tokens, start).end() : start;
        at = tokens.skipParentheses(end);
        if (at > end) {
            int after = at;
            TextFunction function = end == start ? TextFunction.FIRST_ARGUMENT : tokens.lookUp(end - 1, FUNCTIONS);
            TextValue value = function == null ? TextValue.UNKNOWN : call(function, end, depth + 1);
            at = after;
            return value;
        }
        if (token.isName()) {
            return end == start + 1 ? variableAt.apply(start) : TextValue.UNKNOWN;
        }
        at += tokens.isAny(start, Token.STRING, Token.VARIABLE, Token.NULL, Token.CASE, Token.OTHER) ? 1 : 0;
        return switch (token) {
            case STRING -> TextValue.of(tokens.stringValue(start));
            case VARIABLE -> variableAt.apply(start);
            case NULL -> TextValue.EMPTY;
            case CASE -> branches(depth + 1);
            case OTHER -> TextValue.of(tokens.text(start));
            default -> TextValue.UNKNOWN;
        };
    }

    private TextValue branches(int depth) {
        List<TextValue> results = new ArrayList<>();
        while (true) {
            at = tokens.find(
                    at,
                    Token.THEN,
                    Token.ELSE,
                    Token.END,
                    Token.CASE,
                    Token.CLOSE_PAREN,
                    Token.SEMICOLON,
                    Token.EXEC,
                    Token.EXECUTE,
                    Token.FOR,
                    Token.PREPARE);
            if (!tokens.isAny(at, Token.THEN, Token.ELSE)) {
                boolean whole = tokens.is(at, Token.END);
                at += whole ? 1 : 0;
                TextValue any = anyOf(results);
                return whole ? any : any.or(TextValue.UNKNOWN);
            }
            at++;
            results.add(expression(depth));
        }
    }

    private TextValue call(TextFunction function, int open, int depth) {
        List<TextValue> arguments = new ArrayList<>();
        at = open;
        do {
            at++;
            arguments.add(expression(depth));
            at = tokens.find(at, Token.COMMA, Token.CLOSE_PAREN);
        } while (tokens.is(at, Token.COMMA));
        TextValue first = arguments.get(0);
        List<TextValue> rest = arguments.subList(1, arguments.size());
        return switch (function) {
            case CONCAT -> rest.stream().reduce(first, TextValue::followedBy);
            case CONCAT_WITH_SEPARATOR ->
                rest.stream()
                        .reduce((left, right) -> left.followedBy(first).followedBy(right))
                        .orElse(TextValue.UNKNOWN);
            case FORMAT -> map(first, pattern -> format(pattern, rest));
            case REPLACE ->
                rest.size() == 2 ? map(first, text -> map(rest.get(0), old -> replace(text, old, rest.get(1)))) : first;
            case CHARACTER ->
                map(
                        first,
                        code -> code.matches("\\d{1,3}")
                                ? TextValue.of(Character.toString(Integer.parseInt(code)))
                                : TextValue.UNKNOWN);
            case ANY_ARGUMENT -> anyOf(arguments);
            case LITERAL -> LITERAL;
            case BRACKETS ->
                !rest.isEmpty() && write(rest.get(0)).contains("'")
                        ? LITERAL
                        : TextValue.of("[").followedBy(first).followedBy(TextValue.of("]"));
            case FIRST_ARGUMENT -> first;
            case SECOND_ARGUMENT -> rest.isEmpty() ? TextValue.UNKNOWN : rest.get(0);
        };
    }

    private TextValue map(TextValue value, Function<String, TextValue> change) {
        return anyOf(write(value).stream().map(change).toList());
    }

    private static TextValue anyOf(List<TextValue> values) {
        return values.stream().reduce(TextValue::or).orElse(TextValue.UNKNOWN);
    }

    private static TextValue format(String pattern, List<TextValue> arguments) {
        TextValue text = TextValue.EMPTY;
        Matcher field = FORMAT_FIELD.matcher(pattern);
        int from = 0;
        int argument = -1;
        while (field.find()) {
            String kind = field.group(2);
            argument = kind.equals("%")
                    ? argument
                    : field.group(1) == null ? argument + 1 : Integer.parseInt(field.group(1)) - 1;
            TextValue filling = switch (kind) {
                case "%" -> TextValue.of("%");
                case "L" -> LITERAL;
                default -> argument >= 0 && argument < arguments.size() ? arguments.get(argument) : TextValue.UNKNOWN;
            };
            text = text.followedBy(TextValue.of(pattern.substring(from, field.start())))
                    .followedBy(filling);
            from = field.end();
        }
        return text.followedBy(TextValue.of(pattern.substring(from)));
    }

    private TextValue replace(String text, String old, TextValue filling) {
        if (old.isEmpty() || old.indexOf(TextValue.GAP) >= 0 || !references.spend(text.length())) {
            return TextValue.of(text + " " + TextValue.GAP);
        }
        return Arrays.stream(StringUtils.splitByWholeSeparatorPreserveAllTokens(text, old))
                .map(TextValue::of)
                .reduce((left, right) -> left.followedBy(filling).followedBy(right))
                .orElse(TextValue.EMPTY);
    }
}
