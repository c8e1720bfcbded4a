package io.waveplan.sql.statements;

import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.lexer.WordTable;
import io.waveplan.sql.names.Identifiers;
import java.util.Map;
import java.util.StringJoiner;

/** A routine's parameter types, in the words of PostgreSQL's catalog, so that each spelling of them is one overload. */
public final class RoutineSignature {
    private static final WordTable<Boolean> SECOND_WORDS = WordTable.setOf("precision varying with without array");
    private static final Map<String, String> ALIASES = Map.ofEntries(
            Map.entry("int", "integer"),
            Map.entry("int4", "integer"),
            Map.entry("int2", "smallint"),
            Map.entry("int8", "bigint"),
            Map.entry("bool", "boolean"),
            Map.entry("varchar", "character varying"),
            Map.entry("char", "character"),
            Map.entry("bpchar", "character"),
            Map.entry("decimal", "numeric"),
            Map.entry("float", "double precision"),
            Map.entry("float8", "double precision"),
            Map.entry("float4", "real"),
            Map.entry("varbit", "bit varying"),
            Map.entry("timestamp", "timestamp without time zone"),
            Map.entry("timestamptz", "timestamp with time zone"),
            Map.entry("time", "time without time zone"),
            Map.entry("timetz", "time with time zone"));

    private RoutineSignature() {}

    /** Whether routines of one name can be several objects. */
    public static boolean canBeOverloaded(ObjectKind kind, SqlDialect dialect) {
        return (kind == ObjectKind.PROCEDURE && dialect.has(DialectTrait.OVERLOADED_PROCEDURES))
                || (kind == ObjectKind.FUNCTION && dialect.mayHave(DialectTrait.OVERLOADED_FUNCTIONS));
    }

    /** The types of the input parameters in the parentheses that open at a position, without their schemas. */
    public static String of(Tokens tokens, int open) {
        return of(tokens, open, false);
    }

    /** The same with each schema that is written, in quotes: {@code "sales".amount, integer}. */
    public static String withSchemas(Tokens tokens, int open) {
        return of(tokens, open, true);
    }

    private static String of(Tokens tokens, int open, boolean withSchemas) {
        StringJoiner types = new StringJoiner(", ");
        int close = tokens.skipParentheses(open) - 1;
        int start = open + 1;
        while (start < close) {
            int end = Math.min(close, tokens.find(start, Token.COMMA, Token.CLOSE_PAREN));
            if (!tokens.is(start, Token.OUT) && !(tokens.is(start + 1, Token.OUT) && !tokens.is(start, Token.IN))) {
                int type = typeStart(tokens, start);
                types.add((withSchemas ? qualifierOf(tokens, type) : "") + typeOf(tokens, type, end));
            }
            start = end + 1;
        }
        return types.toString();
    }

    /** Where the type of the parameter starts, which may have no name. */
    public static int typeStart(Tokens tokens, int parameter) {
        int at = skipModes(tokens, parameter);
        boolean named =
                tokens.at(at + 1).isWord() && !tokens.is(at + 1, Token.DEFAULT) && !tokens.isIn(at + 1, SECOND_WORDS);
        return named ? skipModes(tokens, at + 1) : at;
    }

    private static int skipModes(Tokens tokens, int from) {
        return tokens.skip(from, Token.IN, Token.OUT, Token.INOUT, Token.VARIADIC, Token.NOCOPY);
    }

    private static String qualifierOf(Tokens tokens, int type) {
        String schema = tokens.isName(type)
                ? Identifiers.key(QualifiedName.at(tokens, type).name().schema())
                : "";
        return schema.isEmpty() || schema.equals("pg_catalog") ? "" : '"' + schema + "\".";
    }

    private static String typeOf(Tokens tokens, int start, int end) {
        StringJoiner words = new StringJoiner(" ");
        boolean array = false;
        for (int at = start;
                at < end && !tokens.isAny(at, Token.DEFAULT, Token.EQUALS, Token.ASSIGN);
                at = tokens.after(at)) {
            if (tokens.is(at, "array") || tokens.text(at).equals("[")) {
                array = true;
            } else if (tokens.at(at).isWord() && !tokens.is(at + 1, Token.DOT)) {
                words.add(Identifiers.key(tokens.text(at)));
            }
        }
        return ALIASES.getOrDefault(words.toString(), words.toString()) + (array ? "[]" : "");
    }
}
