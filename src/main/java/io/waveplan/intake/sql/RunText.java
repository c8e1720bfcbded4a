package io.waveplan.intake.sql;

import io.waveplan.intake.names.Spelling;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.regex.Pattern;

/**
 * Puts together what a definition shows of its dynamic SQL: the strings that it runs, and those that it assigns to a
 * variable that it runs. Other strings, such as messages, stay text.
 */
final class RunText {
    /** Stands for what is known only at run time. It counts as letters, so {@code 'log_' || month} names no table. */
    static final String UNKNOWN = "{unknown}";

    private static final Pattern FORMAT_SLOT = Pattern.compile("%(?:\\d++\\$)?[sIL]");
    private static final Words<Boolean> LINE_BREAKS = Words.setOf("char chr nchar");

    private final Tokens tokens;
    private final IntList runs = new IntArrayList();

    RunText(Tokens tokens) {
        this.tokens = tokens;
    }

    /** Notes where an expression starts whose value is run. */
    void add(int expression) {
        runs.add(expression);
    }

    List<CharSequence> texts() {
        if (runs.isEmpty()) {
            return List.of();
        }
        List<CharSequence> texts = new ArrayList<>();
        Map<String, StringBuilder> variables = new LinkedHashMap<>();
        int end = 0;
        for (int start : runs.toIntArray()) {
            // One within another is passed over, so that no term is read twice.
            if (start >= end) {
                StringBuilder text = new StringBuilder();
                end = join(valueAt(start), text, term -> variables.putIfAbsent(key(term), new StringBuilder()));
                texts.add(text);
            }
        }
        for (int at = 0; !variables.isEmpty() && at < tokens.size(); ) {
            StringBuilder text = isVariable(at) ? variables.get(key(at)) : null;
            at = text == null ? at + 1 : assign(at, text);
        }
        texts.addAll(variables.values());
        return texts;
    }

    /** The value may be in parentheses, and follow the name of a parameter. */
    private int valueAt(int start) {
        int at = tokens.is(start, Token.OPEN_PAREN) ? start + 1 : start;
        return tokens.is(at, Token.VARIABLE) && tokens.is(at + 1, Token.EQUALS) ? at + 2 : at;
    }

    /** Reads {@code v [type] := …}, {@code @v [type] = …} or {@code @v += …}, and gives the position after it. */
    private int assign(int variable, StringBuilder text) {
        int type = tokens.skip(variable + 1, Token.AS, Token.CONSTANT);
        boolean adds = tokens.isSymbol(type, '+');
        int sign = adds ? type + 1 : tokens.at(type).isPlainName() ? tokens.skipParentheses(type + 1) : type;
        if (!tokens.isAny(sign, Token.ASSIGN, Token.EQUALS, Token.DEFAULT)) {
            return variable + 1;
        }
        if (isVariable(sign + 1) && key(sign + 1).equals(key(variable))) {
            int next = afterOperator(sign + 2);
            return next > sign + 2 ? join(next, text, term -> {}) : next;
        }
        return join(sign + 1, adds ? text : text.append("\n;\n"), term -> {});
    }

    /** Appends the terms of a concatenation, and gives the position after them. */
    private int join(int start, StringBuilder text, IntConsumer variables) {
        int end;
        int at = start;
        do {
            end = term(at, text, variables);
            at = afterOperator(end);
        } while (at > end);
        return end;
    }

    private int term(int start, StringBuilder text, IntConsumer variables) {
        int at = tokens.isSymbol(start, ':') ? start + 1 : start;
        if (tokens.is(at, Token.STRING)) {
            text.append(tokens.string(at));
            return at + 1;
        }
        if (tokens.is(at, "format") && tokens.is(at + 2, Token.STRING)) {
            text.append(FORMAT_SLOT.matcher(tokens.string(at + 2)).replaceAll(UNKNOWN));
            return tokens.after(at + 1);
        }
        text.append(tokens.isIn(at, LINE_BREAKS) ? "\n" : UNKNOWN);
        if (!isVariable(at) && !tokens.isName(at)) {
            return tokens.skipParentheses(at);
        }
        int end = tokens.skipParentheses(Dotted.at(tokens, at).end());
        if (end == at + 1) {
            variables.accept(at);
        }
        return end;
    }

    private int afterOperator(int at) {
        return tokens.isSymbol(at, '+') ? at + 1 : tokens.isSymbol(at, '|') ? at + 2 : at;
    }

    private boolean isVariable(int at) {
        return tokens.is(at, Token.VARIABLE) || tokens.at(at).isPlainName();
    }

    private String key(int at) {
        return Spelling.key(tokens.text(at));
    }
}
