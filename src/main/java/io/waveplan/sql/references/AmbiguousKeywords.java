package io.waveplan.sql.references;

import static io.waveplan.sql.lexer.DialectTrait.ABBREVIATED_KEYWORDS;
import static io.waveplan.sql.lexer.DialectTrait.PARENTHESIZED_STATEMENTS;
import static io.waveplan.sql.lexer.DialectTrait.RESERVED_STATEMENT_KEYWORDS;
import static io.waveplan.sql.lexer.DialectTrait.STANDARD_DML_CLAUSES;

import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.lexer.WordTable;
import io.waveplan.sql.statements.QualifiedName;

/** Tells a keyword from a column or alias that is named like it. Most dialects reserve few of these words. */
final class AmbiguousKeywords {
    /** The last word of what a handler is declared for, which its statement follows. */
    private static final WordTable<Boolean> CONDITIONS = WordTable.setOf("sqlexception sqlwarning");

    private AmbiguousKeywords() {}

    /**
     * Whether a word that would start a statement or clause is a column or function here.
     *
     * @param inExpression whether it is within a query, or a definition that holds no statements
     */
    static boolean isColumn(Tokens tokens, int at, boolean inExpression) {
        if (tokens.dialect().has(RESERVED_STATEMENT_KEYWORDS)) {
            return false;
        }
        return switch (tokens.at(at)) {
            case INSERT, UPDATE, DELETE -> startsOperand(tokens, at) || lacksItsClause(tokens, at);
            // Teradata's BEGIN(period) is a function.
            case BEGIN -> isOperand(tokens, at, true) || (inExpression && tokens.is(at + 1, Token.OPEN_PAREN));
            case ALTER,
                    CALL,
                    CONNECT,
                    DECLARE,
                    DROP,
                    EXEC,
                    EXECUTE,
                    IF,
                    LOOP,
                    OPTION,
                    PERFORM,
                    REVOKE,
                    SET,
                    TRUNCATE,
                    WHILE -> isOperand(tokens, at, inExpression);
            default -> false;
        };
    }

    private static boolean isOperand(Tokens tokens, int at, boolean inExpression) {
        return (inExpression && startsOperand(tokens, at))
                || (!tokens.dialect().mayHave(PARENTHESIZED_STATEMENTS)
                        && tokens.isAny(at - 1, Token.OPEN_PAREN, Token.COMMA));
    }

    private static boolean startsOperand(Tokens tokens, int at) {
        return switch (tokens.at(at - 1)) {
            case COMMA, SELECT, SEL, DISTINCT, WHERE, HAVING, AND, OR, NOT, WHEN, EQUALS, SET, RETURNING, AS ->
                !startsBody(tokens, at);
            default -> tokens.is(at - 1, "by");
        };
    }

    /** After AS comes an alias, or a routine's first statement. */
    private static boolean startsBody(Tokens tokens, int at) {
        return tokens.is(at - 1, Token.AS) && !tokens.isAny(at + 1, Token.COMMA, Token.CLOSE_PAREN);
    }

    /** Whether an INSERT, DELETE or UPDATE lacks the INTO, FROM or SET that its dialect never leaves out. */
    private static boolean lacksItsClause(Tokens tokens, int at) {
        if (!tokens.dialect().has(STANDARD_DML_CLAUSES)
                || tokens.isAny(at - 1, Token.SEMICOLON, Token.BEGIN, Token.END_OF_TEXT)) {
            return false;
        }
        if (!tokens.is(at, Token.UPDATE)) {
            return !tokens.is(at + 1, tokens.is(at, Token.INSERT) ? Token.INTO : Token.FROM);
        }
        int table = tokens.skip(at + 1, Token.ONLY);
        if (!tokens.isName(table)) {
            return true;
        }
        int alias = tokens.skip(QualifiedName.at(tokens, table).end(), Token.OTHER, Token.AS);
        return !tokens.is(alias, Token.SET) && !tokens.is(alias + 1, Token.SET);
    }

    /** Whether SEL, INS, UPD or DEL starts a statement here. They are as likely to be aliases. */
    static boolean isAbbreviatedVerb(Tokens tokens, int at) {
        Token token = tokens.at(at);
        if (!tokens.dialect().mayHave(ABBREVIATED_KEYWORDS)
                || tokens.isAny(at + 1, Token.DOT, Token.COMMA, Token.CLOSE_PAREN, Token.EQUALS)) {
            return false;
        }
        if (token == Token.SEL) {
            return !tokens.isAny(at + 1, Token.FROM, Token.ON, Token.WHERE, Token.SEMICOLON, Token.END_OF_TEXT);
        }
        return (token == Token.INS || token == Token.UPD || token == Token.DEL)
                && (canStartStatement(tokens, at) || tokens.isIn(at - 1, CONDITIONS));
    }

    /** Whether a statement can start at a position of a macro or procedure. */
    static boolean canStartStatement(Tokens tokens, int at) {
        return tokens.isAny(
                at - 1,
                Token.SEMICOLON,
                Token.OPEN_PAREN,
                Token.BEGIN,
                Token.THEN,
                Token.ELSE,
                Token.DO,
                Token.LOOP,
                Token.END_OF_TEXT);
    }
}
