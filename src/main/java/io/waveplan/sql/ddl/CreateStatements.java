package io.waveplan.sql.ddl;

import io.waveplan.sql.lexer.Tokens;

/** Reads and rewrites the clauses of a CREATE that decide how it can be run. */
public final class CreateStatements {
    private CreateStatements() {}

    /** The statement's text without the CONCURRENTLY of CREATE INDEX, if it has that. */
    public static String withoutConcurrently(Tokens statement) {
        int index = statement.skipPhrase(1, "unique");
        return statement.isPhrase(index, "index", "concurrently")
                ? statement.text(0, index) + statement.textBetween(index + 1, statement.size())
                : statement.sql();
    }

    /** Whether a table or materialized view gets none of its query's rows. */
    public static boolean isWithNoData(Tokens statement) {
        return statement.endsWith("with", "no", "data");
    }
}
