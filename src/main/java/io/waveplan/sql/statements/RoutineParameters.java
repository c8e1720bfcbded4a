package io.waveplan.sql.statements;

import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.lexer.WordTable;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The parameters that the CREATE of a routine declares.
 *
 * @param list their text, in parentheses
 * @param inputs how many of them aren't marked as giving something back
 */
public record RoutineParameters(String list, int count, int inputs) {
    private static final WordTable<Boolean> ROUTINES = WordTable.setOf("function procedure proc macro");
    private static final WordTable<Boolean> OUTPUTS = WordTable.setOf("out output inout");

    /** Empty if the statement names no routine. */
    public static Optional<RoutineParameters> of(Tokens create) {
        return IntStream.range(0, create.size() - 1)
                .filter(at -> create.isIn(at, ROUTINES))
                .mapToObj(at -> after(create, create.endOfName(create.skipPhrase(at + 1, "if", "not", "exists"))))
                .findFirst();
    }

    private static RoutineParameters after(Tokens create, int name) {
        int start = name;
        int end = name;
        if (create.is(name, Token.OPEN_PAREN)) {
            start++;
            end = create.after(name) - 1;
        } else {
            // T-SQL needs no parentheses, and allows AS between a parameter and its type.
            while (end < create.size()
                    && isVariable(create, start)
                    && (!create.is(end, Token.AS) || isVariable(create, end - 1))) {
                end = create.after(end);
            }
        }
        int count = 0;
        int inputs = 0;
        for (int at = start; at < end; count++) {
            int next = Math.min(end, create.find(at, Token.COMMA));
            inputs += IntStream.range(at, next).anyMatch(each -> create.isIn(each, OUTPUTS)) ? 0 : 1;
            at = next + 1;
        }
        return new RoutineParameters("(" + (start < end ? create.text(start, end - 1) : "") + ")", count, inputs);
    }

    private static boolean isVariable(Tokens tokens, int at) {
        return tokens.text(at).startsWith("@");
    }
}
