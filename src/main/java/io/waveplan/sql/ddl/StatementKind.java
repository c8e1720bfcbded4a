package io.waveplan.sql.ddl;

import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.lexer.WordTable;
import io.waveplan.sql.names.Identifiers;
import java.util.Set;

/** What a statement is for, as its first words tell. */
public enum StatementKind {
    /** USE, SET or ALTER SESSION, which changes only what later statements mean. A change of role is {@link #OTHER}. */
    SESSION_SETTING,
    TRANSACTION_CONTROL,
    /** A CREATE that can replace nothing. One with OR REPLACE is {@link #OTHER}. */
    CREATE,
    ALTER,
    DROP,
    GRANT,
    COMMENT_ON_CONSTRAINT,
    /** A comment on anything else. */
    COMMENT,
    OTHER;

    private static final WordTable<Boolean> TRANSACTION_VERBS = WordTable.setOf("begin commit end start");
    private static final Set<String> ROLE_SETTINGS = Set.of("role", "authorization", "session_authorization");

    public static StatementKind of(Tokens statement) {
        int end = statement.is(1, "transaction") || statement.is(1, "work") ? 2 : 1;
        if (statement.isIn(0, TRANSACTION_VERBS) && statement.size() == end) {
            return TRANSACTION_CONTROL;
        }
        if (statement.size() < 2) {
            return OTHER;
        }
        if (statement.is(0, "comment")) {
            return statement.isPhrase(1, "on", "constraint") ? COMMENT_ON_CONSTRAINT : COMMENT;
        }
        return switch (statement.at(0)) {
            case USE ->
                statement.is(1, "role") || statement.isPhrase(1, "secondary", "roles") ? OTHER : SESSION_SETTING;
            case SET -> setsRole(statement) ? OTHER : SESSION_SETTING;
            case CREATE -> statement.is(1, Token.OR) ? OTHER : CREATE;
            case ALTER -> statement.is(1, "session") && statement.size() > 2 ? SESSION_SETTING : ALTER;
            case DROP -> DROP;
            case GRANT -> GRANT;
            default -> OTHER;
        };
    }

    /** PostgreSQL has the role as a setting too, whose name may be in quotes of any case, or in Unicode escapes. */
    private static boolean setsRole(Tokens statement) {
        int at = 1;
        while (statement.is(at, "session") || statement.is(at, "local")) {
            at++;
        }
        return statement.isSymbol(at + 1, '&')
                || (at < statement.size() && ROLE_SETTINGS.contains(Identifiers.key(statement.text(at))));
    }
}
