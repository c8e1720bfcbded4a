package io.waveplan.sql.ddl;

import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.lexer.WordTable;
import io.waveplan.sql.statements.DdlHeader;
import io.waveplan.sql.statements.ObjectKind;

/** What an ALTER does to its table or type, which decides whether it is part of that object's text. */
public enum AlterEffect {
    ADDS,
    ADDS_FOREIGN_KEY,
    /** It only drops or renames, which makes sense only at its place in a sequence. */
    REMOVES,
    DISABLES_CONSTRAINT,
    /** SSMS writes one after each foreign key, where it changes nothing. */
    ENABLES_CONSTRAINT,
    /** Upkeep, ownership, or a setting that names an index or trigger, which is created after its table. */
    INCIDENTAL;

    private static final WordTable<Boolean> UPKEEP =
            WordTable.setOf("owner cluster rebuild switch shrink truncate exchange");
    private static final WordTable<Boolean> SWITCHES = WordTable.setOf("enable disable");
    private static final WordTable<Boolean> REMOVALS = WordTable.setOf("drop rename detach");

    public static AlterEffect of(Tokens statement, DdlHeader header) {
        int action = statement.is(header.end(), Token.WITH) ? header.end() + 2 : header.end();
        boolean enables = statement.is(action, Token.CHECK);
        if (enables || statement.is(action, "nocheck")) {
            return statement.is(action + 2, Token.ALL)
                    ? INCIDENTAL
                    : enables ? ENABLES_CONSTRAINT : DISABLES_CONSTRAINT;
        }
        if (isIncidental(statement, action)
                || (header.kind() == ObjectKind.TYPE && statement.dialect == SqlDialect.PLSQL)) {
            return INCIDENTAL;
        }
        boolean removes = statement.isIn(action, REMOVALS)
                || statement.is(statement.find(action, Token.DROP), Token.DROP)
                || (statement.isIn(action, SWITCHES) && statement.is(action + 1, Token.CONSTRAINT));
        // What also adds something is no teardown.
        if (removes && !statement.is(statement.find(action, Token.ADD), Token.ADD)) {
            return REMOVES;
        }
        return statement.contains(Token.REFERENCES) ? ADDS_FOREIGN_KEY : ADDS;
    }

    private static boolean isIncidental(Tokens statement, int action) {
        boolean ofTriggers = statement.isIn(action, SWITCHES)
                && (statement.isAny(action + 1, Token.TRIGGER, Token.ALL) || statement.is(action + 2, Token.TRIGGER));
        boolean byIndex = statement.is(action, "replica") && statement.is(action + 2, Token.USING);
        boolean alone = !statement.is(statement.find(action, Token.COMMA), Token.COMMA);
        return ofTriggers || byIndex || (alone && statement.isIn(action, UPKEEP));
    }
}
