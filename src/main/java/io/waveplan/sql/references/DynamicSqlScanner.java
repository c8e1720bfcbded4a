package io.waveplan.sql.references;

import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.names.Identifiers;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the texts that a definition runs as SQL. One pass follows the assignments in the order of the text, and knows no
 * branches: a value that is overwritten before anything has run it stays possible, and all that is appended counts.
 */
final class DynamicSqlScanner {
    private final Tokens tokens;
    private final ReferenceCollector references;
    private final TextExpressions expressions;
    private final List<TextRun> runs = new ArrayList<>(0);
    private final Map<String, TextVariable> variables = new HashMap<>();
    private final Set<String> texts = new LinkedHashSet<>();
    private int runsDone;

    /** The position of an expression that is run, and the words that make a statement of its value. */
    private record TextRun(int at, String prefix) {}

    private static final class TextVariable {
        final TextValue value;
        final int runsBefore;
        int lastReadAt = -1;

        TextVariable(TextValue value, int runsBefore) {
            this.value = value;
            this.runsBefore = runsBefore;
        }
    }

    DynamicSqlScanner(Tokens tokens, ReferenceCollector references) {
        this.tokens = tokens;
        this.references = references;
        this.expressions = new TextExpressions(tokens, references, this::read);
    }

    /** Notes that the expression at a position is run. */
    void runs(int at) {
        runs.add(new TextRun(at, ""));
    }

    /** Notes that the procedure is called whose name the variable at a position holds. */
    void calls(int at) {
        runs.add(new TextRun(at, "EXEC "));
    }

    /** The statements that may be run, with a {@link TextValue#GAP} for each part that isn't known. */
    Set<String> texts() {
        int start = 0;
        Token verb = Token.END_OF_TEXT;
        int at = 0;
        while (runsDone < runs.size()) {
            if (runs.get(runsDone).at <= at) {
                run(runs.get(runsDone));
                runsDone++;
                continue;
            }
            int next = tokens.after(at);
            switch (tokens.at(at)) {
                case SEMICOLON, BEGIN, THEN, ELSE, LOOP, DO, IS, AS -> start = next;
                case DECLARE -> {
                    start = next;
                    verb = Token.DECLARE;
                }
                case SET, EXEC, EXECUTE -> verb = tokens.at(at);
                case SELECT -> {
                    verb = Token.SELECT;
                    next = tokens.is(next, Token.STRING) || tokens.is(next + 1, Token.OPEN_PAREN)
                            ? selectInto(next)
                            : next;
                }
                case INTO -> next = into(next, TextValue.UNKNOWN);
                case VARIABLE -> next = markedVariable(at, verb);
                case ASSIGN, EQUALS, DEFAULT -> {
                    int name = expressions.skipMark(
                            tokens.is(start, Token.SET) || tokens.is(start, "let") ? start + 1 : start);
                    if (name < at
                            && tokens.at(name).isPlainName()
                            && !tokens.isAny(name + 1, Token.DOT, Token.OPEN_PAREN)) {
                        next = assign(name, next, false);
                    }
                    start = -2;
                }
                default -> {}
            }
            at = Math.max(next, at + 1);
        }
        return texts;
    }

    /** Whether a text may name more than it shows. What is unknown within a string, or is compared with, is a value. */
    static boolean hasUnknownPart(Tokens text) {
        for (int at = 0; at < text.size(); at++) {
            boolean isValue = text.is(at - 1, Token.EQUALS) || text.isSymbol(at - 1, '<') || text.isSymbol(at - 1, '>');
            if (text.at(at).isWord() && !isValue && text.text(at).indexOf(TextValue.GAP) >= 0) {
                return true;
            }
        }
        return false;
    }

    private void run(TextRun run) {
        List<String> written = expressions.write(expressions.valueAt(run.at)).stream()
                .filter(text -> !text.isBlank())
                .toList();
        if (written.isEmpty()) {
            references.addDoubt(ScanDoubt.DYNAMIC_SQL);
        }
        written.forEach(text -> texts.add(run.prefix + text));
    }

    /** A variable with an at sign may be one of a list. In a call, what looks like its assignment names a parameter. */
    private int markedVariable(int at, Token verb) {
        if (tokens.isAny(at + 1, Token.OUTPUT, Token.OUT)) {
            store(at, TextValue.UNKNOWN, false);
        }
        if (!tokens.isAny(at - 1, Token.SET, Token.SELECT, Token.DECLARE, Token.COMMA)
                && !tokens.is(at - 2, Token.TOP)
                && !tokens.is(at - 1, Token.CLOSE_PAREN)) {
            return at + 1;
        }
        boolean appends = tokens.isSymbol(at + 1, '+');
        int sign = verb == Token.DECLARE
                ? tokens.skipParentheses(tokens.skip(at + 1, Token.AS) + 1)
                : appends ? at + 2 : at + 1;
        boolean assigns = verb == Token.DECLARE || verb == Token.SET || verb == Token.SELECT;
        return assigns && tokens.isAny(sign, Token.EQUALS, Token.ASSIGN) ? assign(at, sign + 1, appends) : at + 1;
    }

    private int assign(int name, int expression, boolean appends) {
        TextValue value =
                appends ? read(name).followedBy(expressions.valueAt(expression)) : expressions.valueAt(expression);
        TextVariable old = variables.get(keyAt(name));
        store(name, value, old != null && old.lastReadAt >= name);
        return expressions.end();
    }

    private int selectInto(int expression) {
        TextValue value = expressions.valueAt(expression);
        int end = expressions.end();
        return tokens.is(end, Token.INTO) ? into(end + 1, value) : end;
    }

    private int into(int from, TextValue first) {
        int at = expressions.skipMark(tokens.skipPhrase(from, "strict"));
        for (TextValue value = first; tokens.isName(at) || tokens.is(at, Token.VARIABLE); value = TextValue.UNKNOWN) {
            store(at, value, false);
            if (!tokens.is(at + 1, Token.COMMA)) {
                return at + 1;
            }
            at = expressions.skipMark(at + 2);
        }
        return at;
    }

    private void store(int name, TextValue value, boolean holdsOldValue) {
        String key = keyAt(name);
        TextVariable old = variables.get(key);
        TextValue possible = old == null
                ? references.isParameter(key) ? TextValue.UNKNOWN.or(value) : value
                : holdsOldValue || (old.lastReadAt >= 0 && old.runsBefore < runsDone) ? value : old.value.or(value);
        variables.put(key, new TextVariable(possible, runsDone));
    }

    private TextValue read(int name) {
        TextVariable variable = variables.get(keyAt(name));
        if (variable == null) {
            return TextValue.UNKNOWN;
        }
        variable.lastReadAt = name;
        return variable.value;
    }

    private String keyAt(int name) {
        return Identifiers.key(tokens.text(name));
    }
}
