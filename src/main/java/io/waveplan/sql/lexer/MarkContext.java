package io.waveplan.sql.lexer;

import java.util.regex.Pattern;

/** Where a token stands, for a {@link DialectMark} to ask. The text is read as {@link SqlDialect#GENERIC}. */
public final class MarkContext {
    private final Lexer lexer;
    private int depth;
    private boolean inRoutineHeader;
    private boolean endsRoutineHeader;
    private boolean orReplace;

    MarkContext(Lexer lexer) {
        this.lexer = lexer;
    }

    /** Moves to the next token, and says whether there is one. */
    boolean advance() {
        Token token = lexer.next();
        endsRoutineHeader = false;
        switch (token) {
            case OPEN_PAREN -> depth++;
            case CLOSE_PAREN -> depth--;
            case OR -> orReplace = follows(Token.CREATE) && precedes(Token.REPLACE);
            case PROCEDURE, FUNCTION -> {
                inRoutineHeader = followsDefiningVerb();
                depth = 0;
            }
            case AS, IS, RETURN, RETURNS, BEGIN, SEMICOLON -> {
                if (inRoutineHeader && depth == 0) {
                    inRoutineHeader = token == Token.AS && precedes(Token.STRING);
                    endsRoutineHeader = !inRoutineHeader;
                }
            }
            default -> {}
        }
        return token != Token.END_OF_TEXT;
    }

    /** The lexer, which stands on the token. */
    public Lexer lexer() {
        return lexer;
    }

    public boolean follows(Token token) {
        return lexer.previous() == token;
    }

    public boolean precedes(Token token) {
        return lexer.peek() == token;
    }

    /** Whether the text after the token starts with a match, which has at most 260 characters. */
    public boolean precedes(Pattern text) {
        return lexer.isFollowedBy(text);
    }

    public boolean startsWith(char first) {
        return lexer.charAt(0) == first;
    }

    public boolean isFirstOnLine() {
        return lexer.isFirstOnLine();
    }

    public boolean isOutsideParentheses() {
        return depth == 0;
    }

    public boolean followsDefiningVerb() {
        return follows(Token.CREATE) || follows(Token.REPLACE) || follows(Token.ALTER);
    }

    /** Whether it lies between PROCEDURE or FUNCTION and the routine's result or body. A body in quotes counts too. */
    public boolean isInRoutineHeader() {
        return inRoutineHeader;
    }

    public boolean endsRoutineHeader() {
        return endsRoutineHeader;
    }

    /** Whether the definition at hand starts with CREATE OR REPLACE. */
    public boolean isOrReplace() {
        return orReplace;
    }

    /** Skips the line as a client's command and says so, unless the token stands where a column of that name would. */
    public boolean skipClientCommand() {
        boolean command =
                isFirstOnLine() && !follows(Token.COMMA) && !follows(Token.OPEN_PAREN) && !follows(Token.SELECT);
        if (command) {
            lexer.takeLine();
        }
        return command;
    }
}
