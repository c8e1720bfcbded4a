package io.waveplan.sql.references;

import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;

/** Finds the tables in the clauses with which warehouses load, unload, move and hand back rows in bulk. */
final class TransferScanner {

    private final Tokens tokens;
    private final CommandScanner commands;
    private final DynamicSqlScanner dynamicSql;
    private final boolean unloads;
    private final boolean webTables;
    private final boolean transientTables;

    TransferScanner(Tokens tokens, CommandScanner commands, DynamicSqlScanner dynamicSql) {
        SqlDialect dialect = tokens.dialect();
        this.tokens = tokens;
        this.commands = commands;
        this.dynamicSql = dynamicSql;
        this.unloads = dialect.has(DialectTrait.UNLOAD_STATEMENT);
        this.webTables = dialect.has(DialectTrait.WEB_TABLES);
        this.transientTables = dialect.has(DialectTrait.TRANSIENT_EXTERNAL_TABLES);
    }

    /** Reads what starts at a position, and gives the position after it; the same one if it is no such clause. */
    int read(int at) {
        return unloads ? unload(at) : webTables ? webTable(at) : transientTables ? modelOrMaintenance(at) : at;
    }

    private int unload(int at) {
        if (tokens.is(at, "unload")
                && tokens.is(at + 1, Token.OPEN_PAREN)
                && tokens.is(tokens.after(at + 1), Token.TO)) {
            dynamicSql.runs(at + 2);
            return tokens.after(at + 1);
        }
        return tokens.isPhrase(at, "append", "from") && isInAlter(at)
                ? commands.table(at + 2, ReferenceVerb.ALTER)
                : at;
    }

    /** A name has up to three parts. */
    private boolean isInAlter(int at) {
        return tokens.is(at - 3, Token.ALTER) || tokens.is(at - 5, Token.ALTER) || tokens.is(at - 7, Token.ALTER);
    }

    private int webTable(int at) {
        // The command of a web table is for a shell. It follows the columns.
        if (tokens.is(at, Token.EXECUTE) && tokens.is(at - 1, Token.CLOSE_PAREN) && tokens.is(at + 1, Token.STRING)) {
            return at + 2;
        }
        // The server makes the error table if it isn't there.
        if (tokens.isPhrase(at, "log", "errors", "into")) {
            return commands.possibleObject(at + 3, ReferenceVerb.INSERT);
        }
        if (tokens.is(at, "gp_dist_random") && tokens.is(at + 2, Token.STRING)) {
            commands.tableInString(at + 2, ReferenceVerb.SELECT);
        }
        return tokens.is(at, Token.WITH) && tokens.is(at + 1, Token.TABLE)
                ? commands.table(at + 2, ReferenceVerb.ALTER)
                : at;
    }

    private int modelOrMaintenance(int at) {
        if (tokens.is(at, "sameas")) {
            return commands.table(at + 1, ReferenceVerb.LIKE);
        }
        if (tokens.isPhrase(at, "returns", "reftable") && tokens.is(at + 2, Token.OPEN_PAREN)) {
            commands.table(at + 3, ReferenceVerb.TYPE);
            return tokens.after(at + 2);
        }
        int table = tokens.is(at, "generate")
                ? tokens.skipPhrase(tokens.skipPhrase(at + 1, "express"), "statistics", "on")
                : tokens.skipPhrase(at, "groom", "table");
        return table > at + 1 ? commands.possibleObject(table, ReferenceVerb.REFERENCE) : at;
    }
}
