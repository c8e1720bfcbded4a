package io.waveplan.sql.ddl;

import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import java.util.ArrayList;
import java.util.List;

/**
 * The foreign keys within a list of columns, taken out of it.
 *
 * @param rest the text without them
 * @param constraints each as it follows ALTER TABLE … ADD
 */
public record InlineForeignKeys(String rest, List<String> constraints) {
    public static InlineForeignKeys ofCreateTable(Tokens statement) {
        int open = statement.find(0, Token.OPEN_PAREN);
        if (open >= statement.size()) {
            return new InlineForeignKeys(statement.sql(), List.of());
        }
        int close = statement.after(open) - 1;
        InlineForeignKeys columns = ofList(statement, open, close);
        return new InlineForeignKeys(
                statement.textBetween(-1, open) + statement.text(open) + columns.rest + statement.textFrom(close),
                columns.constraints);
    }

    /** Takes the list that lies between two tokens. */
    static InlineForeignKeys ofList(Tokens statement, int before, int after) {
        List<String> kept = new ArrayList<>();
        List<String> constraints = new ArrayList<>();
        int first = before + 1;
        while (first <= after) {
            int end = Math.min(after, statement.find(first, Token.COMMA, Token.CLOSE_PAREN));
            if (statement.isPhrase(skipConstraintName(statement, first), "foreign", "key")) {
                constraints.add(statement.text(first, end - 1));
            } else {
                kept.add(withoutKey(statement, first, end, constraints));
            }
            first = end + 1;
        }
        return new InlineForeignKeys(String.join(",", kept), constraints);
    }

    /** A column's definition without its foreign key, which is added to the constraints. */
    private static String withoutKey(Tokens statement, int column, int end, List<String> constraints) {
        int type = statement.endOfName(column);
        for (int key = type; key < end; key = statement.after(key)) {
            int afterName = skipConstraintName(statement, key);
            int references = statement.skipPhrase(afterName, "foreign", "key");
            if (statement.is(references, Token.REFERENCES) && references + 1 < end) {
                int last = endOfReference(statement, references) - 1;
                String name = afterName == key ? "" : statement.text(key) + statement.textBetween(key, afterName);
                constraints.add("%sFOREIGN KEY (%s) %s"
                        .formatted(name, statement.text(column, type - 1), statement.text(references, last)));
                // The white space around it stays, as that may be the line break which ends a comment.
                return statement.textBetween(column - 1, key) + statement.textBetween(last, end);
            }
        }
        return statement.textBetween(column - 1, end);
    }

    /** The position after {@code CONSTRAINT name}, if that stands here. */
    static int skipConstraintName(Tokens statement, int at) {
        return statement.is(at, Token.CONSTRAINT) ? statement.endOfName(at + 1) : at;
    }

    /** The position after {@code REFERENCES table [(columns)]} and its options. */
    private static int endOfReference(Tokens statement, int references) {
        int at = statement.skipParentheses(statement.endOfName(references + 1));
        for (int next = skipOption(statement, at); next > at; next = skipOption(statement, at)) {
            at = next;
        }
        return at;
    }

    private static int skipOption(Tokens statement, int at) {
        if (statement.is(at, "match") || statement.is(at, "initially")) {
            return skipWord(statement, at + 1);
        }
        if (statement.is(at, Token.ON) && statement.isAny(at + 1, Token.DELETE, Token.UPDATE)) {
            return statement.is(at + 2, Token.SET)
                    ? statement.skipParentheses(skipWord(statement, at + 3))
                    : skipWord(statement, statement.skipPhrase(at + 2, "no"));
        }
        int word = statement.skipPhrase(at, "not");
        return statement.is(word, "deferrable") || statement.is(word, "enforced") ? word + 1 : at;
    }

    private static int skipWord(Tokens statement, int at) {
        return statement.at(at).isWord() ? at + 1 : at;
    }
}
