package io.waveplan.sql.statements;

import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.lexer.WordTable;
import io.waveplan.sql.statements.SqlStatement.CreatedObject;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a script where its server would: at a semicolon outside parentheses and blocks. Unlike {@link StatementReader},
 * it never guesses at a semicolon that was left out.
 */
public final class StatementSplitter {
    private static final WordTable<Boolean> ENDS_OF_NO_BLOCK = WordTable.setOf("if loop while for repeat");
    private static final WordTable<Boolean> STARTS_OF_TRANSACTION = WordTable.setOf("transaction work name");
    private static final WordTable<Boolean> BEFORE_BLOCK = WordTable.setOf("begin then else do loop repeat");

    private final Tokens tokens;
    private final SqlDialect dialect;
    private int depth;

    private StatementSplitter(String script, SqlDialect dialect) {
        this.tokens = Tokens.strict(script, dialect);
        this.dialect = dialect;
    }

    /** The statements of a script, without their semicolons and the comments between them. */
    public static List<SqlStatement> split(String script, SqlDialect dialect) {
        return new StatementSplitter(script, dialect).statements();
    }

    private List<SqlStatement> statements() {
        List<SqlStatement> statements = new ArrayList<>();
        int start = tokens.skip(0, Token.SEMICOLON);
        while (start < tokens.size()) {
            int end = endOf(start);
            Tokens own = Tokens.strict(tokens.text(start, end - 1), dialect);
            boolean closed = depth == 0 && own.isBalanced() && !tokens.is(end - 1, Token.UNCLOSED);
            statements.add(new SqlStatement(own, closed, createdBy(own)));
            start = tokens.skip(end, Token.SEMICOLON);
        }
        return statements;
    }

    /** The position of the semicolon that ends a statement, or the end of the script. */
    private int endOf(int start) {
        boolean routine = tokens.is(start, Token.CREATE)
                && (tokens.isAny(DdlHeader.kindPosition(tokens, start), Token.PROCEDURE, Token.FUNCTION)
                        || tokens.is(DdlHeader.kindPosition(tokens, start), "task"));
        boolean declaring = false;
        depth = 0;
        for (int at = start; at < tokens.size(); at = tokens.after(at)) {
            if (tokens.is(at, Token.SEMICOLON) && depth == 0 && !declaring) {
                return at;
            }
            if (tokens.is(at, Token.DECLARE) && dialect.has(DialectTrait.DECLARE_BEFORE_BLOCK) && depth == 0) {
                declaring |= at == start || (routine && tokens.is(at - 1, Token.AS));
            } else if (tokens.is(at, Token.BEGIN) && opensBlock(at, at == start || routine)) {
                declaring = false;
                depth++;
            } else if (depth > 0) {
                depth += nestingAt(at);
            }
        }
        return tokens.size();
    }

    /** BEGIN is no reserved word, and may also start a transaction. */
    private boolean opensBlock(int at, boolean mayHaveBody) {
        if (dialect.has(DialectTrait.ATOMIC_BODIES)) {
            return mayHaveBody && depth == 0 && tokens.is(at + 1, "atomic");
        }
        boolean startsStatement = tokens.is(at - 1, Token.SEMICOLON)
                || tokens.isIn(at - 1, BEFORE_BLOCK)
                || (at > 0 && tokens.text(at - 1).equals(":"));
        return dialect.has(DialectTrait.SCRIPTING_BLOCKS)
                && (startsStatement || (mayHaveBody && depth == 0))
                && !tokens.isAny(at + 1, Token.SEMICOLON, Token.END_OF_TEXT)
                && !tokens.isIn(at + 1, STARTS_OF_TRANSACTION);
    }

    private int nestingAt(int at) {
        boolean afterStatement = tokens.is(at - 1, Token.SEMICOLON);
        if (dialect.has(DialectTrait.ATOMIC_BODIES)) {
            return tokens.is(at, Token.END) && (afterStatement || tokens.is(at - 1, "atomic")) ? -1 : 0;
        }
        if (tokens.is(at, Token.END)) {
            return afterStatement && tokens.isIn(at + 1, ENDS_OF_NO_BLOCK) ? 0 : -1;
        }
        return tokens.is(at, Token.CASE) && !tokens.is(at - 1, Token.END) ? 1 : 0;
    }

    private @Nullable CreatedObject createdBy(Tokens statement) {
        if (!statement.is(0, Token.CREATE)) {
            return null;
        }
        int word = DdlHeader.kindPosition(statement, 0);
        boolean tableFunction = dialect.has(DialectTrait.TABLE_FUNCTIONS)
                && statement.is(word, Token.TABLE)
                && statement.is(word + 1, Token.FUNCTION);
        DdlHeader header = DdlHeader.at(statement, tableFunction ? word + 1 : 0);
        QualifiedName name = header == null ? null : header.name();
        if (header == null || name == null || header.temporary()) {
            return null;
        }
        QualifiedName table = header.table(statement);
        return new CreatedObject(
                header.kind().type(), name.name(), table == null ? null : table.name(), strictSql(statement, word));
    }

    private static String strictSql(Tokens statement, int kindWord) {
        StringJoiner sql = new StringJoiner(" ");
        for (int at = 0; at <= kindWord; at++) {
            if (!statement.isAny(at, Token.OR, Token.REPLACE, Token.ALTER)) {
                sql.add(statement.text(at));
            }
        }
        int rest = kindWord + 1;
        if (!statement.is(rest, Token.IF) && statement.is(rest + 1, Token.IF)) {
            // The second word of TABLE FUNCTION or INDEX CONCURRENTLY.
            sql.add(statement.text(rest++));
        }
        rest = statement.skip(rest, Token.IF, Token.NOT, Token.EXISTS);
        sql.add(statement.text(Math.min(rest, statement.size() - 1), statement.size() - 1));
        return sql.toString();
    }
}
