package io.waveplan.sql.references;

import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.statements.QualifiedName;

/** Tells a column from the keyword that it is named like. T-SQL reserves all these words, but the others reserve few. */
final class AmbiguousKeywords {
    private AmbiguousKeywords() {}

    /**
     * Whether a word that would start a statement or clause is a column or function here.
     *
     * @param inExpression whether it is within a query, or a definition that holds no statements
     */
    static boolean isColumn(Tokens tokens, int at, boolean inExpression) {
        if (tokens.dialect == SqlDialect.TSQL) {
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

    /** Only Teradata puts such statements in parentheses. */
    private static boolean isOperand(Tokens tokens, int at, boolean inExpression) {
        return (inExpression && startsOperand(tokens, at))
                || (!tokens.dialect.mayBe(SqlDialect.TERADATA) && tokens.isAny(at - 1, Token.OPEN_PAREN, Token.COMMA));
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

    /** PostgreSQL leaves out no INTO, FROM or SET. */
    private static boolean lacksItsClause(Tokens tokens, int at) {
        if (tokens.dialect != SqlDialect.POSTGRESQL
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
}
