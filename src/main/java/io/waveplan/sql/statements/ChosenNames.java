package io.waveplan.sql.statements;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.names.Identifiers;
import java.util.LinkedHashSet;
import java.util.Set;

/** The names that PostgreSQL chooses for an index or a column's sequence that has none. */
public final class ChosenNames {
    private static final int MAX_BYTES = 63;

    private ChosenNames() {}

    /** Takes 0 as the number, or what the server has counted up to while the name was taken. */
    public static String ofIndex(Tokens statement, DdlHeader header, QualifiedName table, int number) {
        Set<String> columns = new LinkedHashSet<>();
        int open = statement.find(header.end(), Token.OPEN_PAREN);
        addColumns(statement, open, columns);
        if (statement.is(statement.after(open), "include")) {
            addColumns(statement, statement.after(open) + 1, columns);
        }
        return join(
                stored(statement, table.name().simple()),
                String.join("_", columns),
                number == 0 ? "idx" : "idx" + number);
    }

    /** Takes the names as the statement writes them. */
    public static String ofSequence(Tokens statement, String table, String column) {
        return join(stored(statement, table), stored(statement, column), "seq");
    }

    private static void addColumns(Tokens statement, int open, Set<String> columns) {
        int close = statement.after(open) - 1;
        for (int at = open + 1; at < close; at = statement.find(at, Token.COMMA, Token.CLOSE_PAREN) + 1) {
            String name = nameOfElement(statement, at);
            String free = name;
            for (int number = 1; !columns.add(free); number++) {
                free = name + number;
            }
        }
    }

    /** An expression is called after the column or function that it consists of. */
    private static String nameOfElement(Tokens statement, int at) {
        if (statement.is(at, Token.OPEN_PAREN)) {
            int end = statement.is(at + 1, Token.OPEN_PAREN)
                    ? statement.after(at + 1)
                    : statement.skipParentheses(statement.endOfName(at + 1));
            return statement.is(end, Token.CLOSE_PAREN) ? nameOfElement(statement, at + 1) : "expr";
        }
        return statement.isName(at)
                ? stored(statement, QualifiedName.at(statement, at).name().simple())
                : "expr";
    }

    private static String stored(Tokens statement, String written) {
        return Identifiers.unquote(statement.dialect().normalize(written));
    }

    /** The longer part gives way, until all fits. The name is quoted if it has to be. */
    private static String join(String table, String columns, String label) {
        int ofTable = bytes(table);
        int ofColumns = bytes(columns);
        while (ofTable + ofColumns + label.length() + 2 > MAX_BYTES) {
            if (ofTable > ofColumns) {
                ofTable--;
            } else {
                ofColumns--;
            }
        }
        String name = String.join("_", cut(table, ofTable), cut(columns, ofColumns), label);
        return name.matches("[\\p{Ll}_][\\p{Ll}\\d_$]*") ? name : '"' + name.replace("\"", "\"\"") + '"';
    }

    private static String cut(String text, int bytes) {
        String start = text.substring(0, Math.min(text.length(), bytes));
        while (bytes(start) > bytes
                || (!start.isEmpty() && Character.isHighSurrogate(start.charAt(start.length() - 1)))) {
            start = start.substring(0, start.length() - 1);
        }
        return start;
    }

    private static int bytes(String text) {
        return text.getBytes(UTF_8).length;
    }
}
