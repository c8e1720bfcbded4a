package io.waveplan.sql.statements;

import io.waveplan.intake.scripts.ScriptParser;
import io.waveplan.sql.lexer.Lexer;
import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.lexer.WordTable;

/**
 * Reads one statement to its end. That is a semicolon, except within a routine's body; a separator; or, where those
 * are left out, the start of what can only be the next statement.
 */
public final class StatementReader {
    /** No kind of object has more words before it, as in {@code CREATE OR REPLACE NO FORCE EDITIONABLE VIEW}. */
    private static final int LONGEST_HEADING = 7;

    private static final WordTable<Boolean> AFTER_END = WordTable.setOf("if loop while for repeat transaction");

    private static final WordTable<Boolean> DROPPABLE = WordTable.setOf(
            "table view materialized index sequence synonym type domain function aggregate procedure proc macro trigger package");

    private static final WordTable<Boolean> OTHER_STATEMENTS =
            WordTable.setOf("comment analyze noaudit purge rename quit sho disconnect");

    private static final WordTable<Boolean> SOURCE = WordTable.setOf("source");

    private final Lexer lexer;
    private final SqlDialect dialect;
    private final Tokens tokens;
    private StatementForm shape = StatementForm.UNDECIDED;
    private int blocks;
    private int cases;

    private enum StatementForm {
        UNDECIDED,
        PLAIN,
        /** T-SQL's view, which may hold any keyword of a query. */
        QUERY,
        /** A routine whose body is in quotes, in parentheses, or between BEGIN and END. */
        BLOCK,
        /** A routine of T-SQL or PL/SQL, which takes the rest of its batch. */
        BATCH
    }

    private StatementReader(Lexer lexer) {
        this.lexer = lexer;
        this.dialect = lexer.dialect;
        this.tokens = new Tokens(dialect);
    }

    /** Reads from the lexer's token, and leaves it on the first one after the statement. */
    public static Tokens read(Lexer lexer) {
        lexer.anchor();
        Tokens tokens = new StatementReader(lexer).collect();
        return tokens.close(lexer.textFromAnchor(tokens.length()));
    }

    /** Whether the lexer's CREATE, ALTER, REPLACE or DROP starts a statement, and isn't a privilege, an event or a function. */
    public static boolean startsDefinition(Lexer lexer) {
        return switch (lexer.previous()) {
            case GRANT, REVOKE, DENY, AUDIT, BEFORE, AFTER, OF, COMMA, FOR, OR, OPEN_PAREN -> false;
            default ->
                switch (lexer.token()) {
                    case CREATE ->
                        lexer.peek() != Token.ON
                                && lexer.peek() != Token.TO
                                && lexer.peek().isWord();
                    case ALTER -> isAlterable(lexer.peek());
                    case REPLACE -> DdlHeader.isReplaceable(lexer.peek());
                    case DROP -> lexer.isFollowedBy(DROPPABLE);
                    default -> false;
                };
        };
    }

    private static boolean isAlterable(Token kind) {
        return kind == Token.TABLE
                || kind == Token.FOREIGN
                || kind == Token.SEQUENCE
                || kind == Token.INDEX
                || kind == Token.DOMAIN
                || kind == Token.TYPE
                || DdlHeader.isRedefinable(kind);
    }

    private Tokens collect() {
        boolean ended;
        do {
            tokens.add(lexer);
            ended = follow(lexer.token());
            lexer.next();
        } while (!ended && !startsNext());
        return tokens;
    }

    /** Follows the statement's structure, and says whether the token is its last. */
    private boolean follow(Token token) {
        if (shape == StatementForm.UNDECIDED) {
            shape = tokens.is(0, Token.DROP) ? StatementForm.PLAIN : shapeAfter(token);
        }
        switch (token) {
            case SEMICOLON -> {
                return shape != StatementForm.BATCH
                        && (shape != StatementForm.BLOCK || (blocks + cases <= 0 && !tokens.isWithinParentheses()));
            }
            case BEGIN ->
                blocks += shape == StatementForm.BLOCK && isBlockWord() && lexer.peek() != Token.TRANSACTION ? 1 : 0;
            case CASE -> cases += lexer.previous() == Token.END ? 0 : 1;
            case END -> closeBlock();
            case FUNCTION, PROCEDURE -> {
                // A view of Oracle may declare routines, whose semicolons don't end it.
                if (dialect == SqlDialect.PLSQL
                        && lexer.previous() == Token.WITH
                        && tokens.is(tokens.size() - 3, Token.AS)) {
                    shape = StatementForm.BATCH;
                }
            }
            case JAVA -> {
                return tokens.size() <= LONGEST_HEADING && lexer.isFollowedBy(SOURCE);
            }
            case AS, DECLARE -> {
                if (shape == StatementForm.BLOCK
                        && dialect == SqlDialect.COMMON
                        && blocks == 0
                        && startsUnquotedBody()) {
                    shape = StatementForm.BATCH;
                }
            }
            default -> {}
        }
        return false;
    }

    private void closeBlock() {
        if (shape == StatementForm.BLOCK && !isBlockWord() && cases == 0) {
            return;
        }
        if (shape != StatementForm.BLOCK || !lexer.isFollowedBy(AFTER_END)) {
            blocks -= cases > 0 ? 0 : 1;
            cases -= cases > 0 ? 1 : 0;
        }
    }

    /** Whether BEGIN or END isn't a column or parameter, or the built-in function for a period's bounds. */
    private boolean isBlockWord() {
        return !tokens.isWithinParentheses() && lexer.previous() != Token.DOT && lexer.peek() != Token.OPEN_PAREN;
    }

    /** AS is otherwise followed by quotes, by a macro's parentheses, or by a name for a trigger's rows. */
    private boolean startsUnquotedBody() {
        Token next = lexer.peek();
        return !tokens.isWithinParentheses()
                && (lexer.token() == Token.DECLARE || (next.isWord() && !next.isPlainName()));
    }

    private StatementForm shapeAfter(Token token) {
        boolean batches = dialect == SqlDialect.TSQL || (dialect == SqlDialect.PLSQL && !tokens.is(0, Token.ALTER));
        return switch (token) {
            case PROCEDURE, PROC, FUNCTION, TRIGGER, MACRO ->
                batches && lexer.previous() != Token.PARTITION ? StatementForm.BATCH : StatementForm.BLOCK;
            case PACKAGE -> StatementForm.BATCH;
            case TYPE -> lexer.peek() == Token.BODY ? StatementForm.BATCH : StatementForm.PLAIN;
            case VIEW -> StatementForm.QUERY;
            case CT, CV -> StatementForm.PLAIN;
            case CM -> StatementForm.BLOCK;
            case TABLE, INDEX, SEQUENCE, SYNONYM, SCHEMA, DATABASE, DOMAIN, ON, OPEN_PAREN -> StatementForm.PLAIN;
            default -> tokens.size() < LONGEST_HEADING ? StatementForm.UNDECIDED : StatementForm.PLAIN;
        };
    }

    private boolean startsNext() {
        Token token = lexer.token();
        return switch (token) {
            case END_OF_TEXT -> true;
            case SEPARATOR -> !divides();
            case CREATE, ALTER, REPLACE -> startsDefinition(lexer) && !mayHoldDefinition();
            case DOT -> dialect == SqlDialect.TERADATA && lexer.isFirstOnLine() && lexer.previous() == Token.SEMICOLON;
            case GRANT, DROP ->
                (shape == StatementForm.BATCH && dialect == SqlDialect.PLSQL && lexer.previous() == Token.SEMICOLON)
                        || startsTsqlStatement(token);
            default -> dialect == SqlDialect.TSQL && startsTsqlStatement(token);
        };
    }

    /** A slash on a line of its own may be in the middle of an expression, as a formatter leaves it. */
    private boolean divides() {
        if (dialect != SqlDialect.PLSQL || lexer.previous() == Token.SEMICOLON || shape == StatementForm.PLAIN) {
            return false;
        }
        return lexer.isFollowedByAny("(0123456789")
                || (lexer.peek() == Token.WORD
                        && !lexer.isFollowedBy(ScriptParser.SQL_PLUS)
                        && !lexer.isFollowedBy(OTHER_STATEMENTS));
    }

    /** A routine may create tables as it runs, except in PL/SQL. None creates another routine. */
    private boolean mayHoldDefinition() {
        if (shape == StatementForm.BLOCK) {
            return (blocks > 0 || tokens.isWithinParentheses()) && !isRoutineWord(lexer.peek());
        }
        if (shape == StatementForm.BATCH) {
            return dialect != SqlDialect.PLSQL && !isRoutineWord(lexer.peek()) && lexer.peek() != Token.VIEW;
        }
        // "ALTER TABLE t ALTER type SET …" alters a column of that name.
        return lexer.token() == Token.ALTER
                && tokens.is(0, Token.ALTER)
                && lexer.peek().isPlainName()
                && dialect != SqlDialect.TSQL;
    }

    private static boolean isRoutineWord(Token token) {
        return token == Token.OR || token == Token.MACRO || (token != Token.VIEW && DdlHeader.isRedefinable(token));
    }

    private boolean startsTsqlStatement(Token token) {
        if (dialect != SqlDialect.TSQL
                || shape == StatementForm.BATCH
                || shape == StatementForm.QUERY
                || tokens.isWithinParentheses()) {
            return false;
        }
        Token previous = lexer.previous();
        return switch (token) {
            case INSERT,
                    MERGE,
                    TRUNCATE,
                    EXEC,
                    EXECUTE,
                    GRANT,
                    DENY,
                    REVOKE,
                    PRINT,
                    DECLARE,
                    USE,
                    BEGIN,
                    WHILE,
                    COMMIT,
                    ROLLBACK,
                    GOTO,
                    RAISERROR -> true;
            case RETURN -> shape == StatementForm.PLAIN;
            case END, ELSE -> cases == 0;
            case IF ->
                shape == StatementForm.PLAIN
                        && tokens.size() > 2
                        && previous != Token.CONSTRAINT
                        && previous != Token.COLUMN;
            case SELECT -> previous != Token.AS && previous != Token.UNION && previous != Token.ALL;
            case UPDATE, DELETE -> previous != Token.ON;
            case SET -> previous != Token.UPDATE && previous != Token.DELETE && lexer.peek() != Token.OPEN_PAREN;
            case DROP -> !tokens.is(0, Token.ALTER) || (lexer.peek() != Token.INDEX && startsDefinition(lexer));
            default -> false;
        };
    }
}
