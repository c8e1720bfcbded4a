package io.waveplan.sql.references;

import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.lexer.WordTable;

/** Teradata's SEL, INS, UPD and DEL, which are as likely to be aliases. */
final class Abbreviations {
    /** The last word of what a handler is declared for, which its statement follows. */
    private static final WordTable<Boolean> CONDITIONS = WordTable.setOf("sqlexception sqlwarning");

    private Abbreviations() {}

    /** Whether the word starts a statement. */
    static boolean isAbbreviatedVerb(Tokens tokens, int at) {
        Token token = tokens.at(at);
        if (!tokens.dialect.mayBe(SqlDialect.TERADATA)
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
