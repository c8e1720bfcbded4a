package io.waveplan.sql.statements;

import io.waveplan.sql.lexer.Lexer;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.WordTable;

/**
 * Follows a body that is any one statement: a query, a block, an IF or a loop. BEGIN and END may be columns there, so each
 * counts only where a statement can start.
 */
final class CompoundBody {
    private static final WordTable<Boolean> CONTROL_FLOW = WordTable.setOf("if loop while repeat case for");
    private static final WordTable<Boolean> LOOPS = WordTable.setOf("loop while repeat");

    private int blocks;
    private int cases;

    /** Whether an IF, CASE or loop has started outside any block, and no END of one has been seen since. */
    private boolean inControlFlow;

    /** Takes the lexer's token, which is outside parentheses. */
    void track(Lexer lexer) {
        Token previous = lexer.previous();
        switch (lexer.token()) {
            case BEGIN -> blocks += opensBlock(lexer) ? 1 : 0;
            case CASE -> cases += previous == Token.END ? 0 : 1;
            case THEN -> inControlFlow |= blocks == 0 && cases == 0;
            case SEMICOLON -> {
                // No expression holds a semicolon, so this CASE is a statement.
                inControlFlow |= blocks == 0 && cases > 0;
                cases = 0;
            }
            case END -> {
                if (cases > 0) {
                    cases--;
                } else if (lexer.isFollowedBy(CONTROL_FLOW)) {
                    inControlFlow = false;
                } else if (previous == Token.SEMICOLON || previous == Token.BEGIN) {
                    blocks--;
                }
            }
            default ->
                inControlFlow |= blocks == 0
                        && previous != Token.END
                        && lexer.lookUp(LOOPS) != null
                        && (lexer.token() == Token.WHILE || lexer.peek() != Token.OPEN_PAREN);
        }
    }

    boolean isOpen() {
        return blocks > 0 || inControlFlow;
    }

    /** Whether the semicolon at hand ends the body. Where the script has a delimiter of its own, only DDL after it shows that. */
    boolean endsAtSemicolon(Lexer lexer) {
        if (isOpen()) {
            return false;
        }
        return switch (lexer.peek()) {
            case CREATE, ALTER, DROP, USE -> true;
            case END, ELSE -> false;
            default -> !lexer.hasDelimiter();
        };
    }

    private static boolean opensBlock(Lexer lexer) {
        return switch (lexer.previous()) {
            case SELECT, COMMA, DOT, AS, WHERE, AND, OR, SET, EQUALS, WHEN, DECLARE, RETURN, INTO, ON -> false;
            default ->
                switch (lexer.peek()) {
                    case SEMICOLON, COMMA, EQUALS, FROM, OTHER -> false;
                    default -> true;
                };
        };
    }
}
