package io.waveplan.intake.sql;

/**
 * Reads one statement to its end. That is a semicolon, except within a routine's body; a separator; or, where those
 * are left out, the start of what can only be the next statement.
 */
final class StatementReader {
    /** No kind of object has more words before it, as in {@code CREATE OR REPLACE NO FORCE EDITIONABLE VIEW}. */
    private static final int LONGEST_HEADING = 7;

    private static final Words<Boolean> AFTER_END = Words.setOf("if loop while for repeat transaction");

    private static final Words<Boolean> DROPPABLE = Words.setOf(
            "table view materialized index sequence synonym type domain function aggregate procedure proc macro trigger package");

    private static final Words<Boolean> OTHER_STATEMENTS =
            Words.setOf("comment analyze noaudit purge rename quit sho disconnect");

    private static final Words<Boolean> SOURCE = Words.setOf("source");

    private final Lexer lexer;
    private final Dialect dialect;
    private final Tokens tokens;
    private Shape shape = Shape.UNDECIDED;
    private int blocks;
    private int cases;

    private enum Shape {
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
    static Tokens read(Lexer lexer) {
        lexer.anchor();
        Tokens tokens = new StatementReader(lexer).collect();
        return tokens.close(lexer.textFromAnchor(tokens.length()));
    }

    /** Whether the lexer's CREATE, ALTER, REPLACE or DROP starts a statement, and isn't a privilege, an event or a function. */
    static boolean startsDefinition(Lexer lexer) {
        return switch (lexer.previous()) {
            case GRANT, REVOKE, DENY, AUDIT, BEFORE, AFTER, OF, COMMA, FOR, OR, OPEN_PAREN -> false;
            default ->
                switch (lexer.token()) {
                    case CREATE ->
                        lexer.peek() != Token.ON
                                && lexer.peek() != Token.TO
                                && lexer.peek().isWord();
                    case ALTER -> isAlterable(lexer.peek());
                    case REPLACE -> Header.isReplaceable(lexer.peek());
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
                || Header.isRedefinable(kind);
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
        if (shape == Shape.UNDECIDED) {
            shape = tokens.is(0, Token.DROP) ? Shape.PLAIN : shapeAfter(token);
        }
        switch (token) {
            case SEMICOLON -> {
                return shape != Shape.BATCH
                        && (shape != Shape.BLOCK || (blocks + cases <= 0 && !tokens.isWithinParentheses()));
            }
            case BEGIN -> blocks += shape == Shape.BLOCK && isBlockWord() && lexer.peek() != Token.TRANSACTION ? 1 : 0;
            case CASE -> cases += lexer.previous() == Token.END ? 0 : 1;
            case END -> closeBlock();
            case FUNCTION, PROCEDURE -> {
                // A view of Oracle may declare routines, whose semicolons don't end it.
                if (dialect == Dialect.PLSQL
                        && lexer.previous() == Token.WITH
                        && tokens.is(tokens.size() - 3, Token.AS)) {
                    shape = Shape.BATCH;
                }
            }
            case JAVA -> {
                return tokens.size() <= LONGEST_HEADING && lexer.isFollowedBy(SOURCE);
            }
            case AS, DECLARE -> {
                if (shape == Shape.BLOCK && dialect == Dialect.COMMON && blocks == 0 && startsUnquotedBody()) {
                    shape = Shape.BATCH;
                }
            }
            default -> {}
        }
        return false;
    }

    private void closeBlock() {
        if (shape == Shape.BLOCK && !isBlockWord() && cases == 0) {
            return;
        }
        if (shape != Shape.BLOCK || !lexer.isFollowedBy(AFTER_END)) {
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

    private Shape shapeAfter(Token token) {
        boolean batches = dialect == Dialect.TSQL || (dialect == Dialect.PLSQL && !tokens.is(0, Token.ALTER));
        return switch (token) {
            case PROCEDURE, PROC, FUNCTION, TRIGGER, MACRO ->
                batches && lexer.previous() != Token.PARTITION ? Shape.BATCH : Shape.BLOCK;
            case PACKAGE -> Shape.BATCH;
            case TYPE -> lexer.peek() == Token.BODY ? Shape.BATCH : Shape.PLAIN;
            case VIEW -> Shape.QUERY;
            case CT, CV -> Shape.PLAIN;
            case CM -> Shape.BLOCK;
            case TABLE, INDEX, SEQUENCE, SYNONYM, SCHEMA, DATABASE, DOMAIN, ON, OPEN_PAREN -> Shape.PLAIN;
            default -> tokens.size() < LONGEST_HEADING ? Shape.UNDECIDED : Shape.PLAIN;
        };
    }

    private boolean startsNext() {
        Token token = lexer.token();
        return switch (token) {
            case END_OF_TEXT -> true;
            case SEPARATOR -> !divides();
            case CREATE, ALTER, REPLACE -> startsDefinition(lexer) && !mayHoldDefinition();
            case DOT -> dialect == Dialect.TERADATA && lexer.isFirstOnLine() && lexer.previous() == Token.SEMICOLON;
            case GRANT, DROP ->
                (shape == Shape.BATCH && dialect == Dialect.PLSQL && lexer.previous() == Token.SEMICOLON)
                        || startsTsqlStatement(token);
            default -> dialect == Dialect.TSQL && startsTsqlStatement(token);
        };
    }

    /** A slash on a line of its own may be in the middle of an expression, as a formatter leaves it. */
    private boolean divides() {
        if (dialect != Dialect.PLSQL || lexer.previous() == Token.SEMICOLON || shape == Shape.PLAIN) {
            return false;
        }
        return lexer.isFollowedByAny("(0123456789")
                || (lexer.peek() == Token.WORD
                        && !lexer.isFollowedBy(ScriptParser.SQL_PLUS)
                        && !lexer.isFollowedBy(OTHER_STATEMENTS));
    }

    /** A routine may create tables as it runs, except in PL/SQL. None creates another routine. */
    private boolean mayHoldDefinition() {
        if (shape == Shape.BLOCK) {
            return (blocks > 0 || tokens.isWithinParentheses()) && !isRoutineWord(lexer.peek());
        }
        if (shape == Shape.BATCH) {
            return dialect != Dialect.PLSQL && !isRoutineWord(lexer.peek()) && lexer.peek() != Token.VIEW;
        }
        // "ALTER TABLE t ALTER type SET …" alters a column of that name.
        return lexer.token() == Token.ALTER
                && tokens.is(0, Token.ALTER)
                && lexer.peek().isPlainName()
                && dialect != Dialect.TSQL;
    }

    private static boolean isRoutineWord(Token token) {
        return token == Token.OR || token == Token.MACRO || (token != Token.VIEW && Header.isRedefinable(token));
    }

    private boolean startsTsqlStatement(Token token) {
        if (dialect != Dialect.TSQL || shape == Shape.BATCH || shape == Shape.QUERY || tokens.isWithinParentheses()) {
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
            case RETURN -> shape == Shape.PLAIN;
            case END, ELSE -> cases == 0;
            case IF ->
                shape == Shape.PLAIN && tokens.size() > 2 && previous != Token.CONSTRAINT && previous != Token.COLUMN;
            case SELECT -> previous != Token.AS && previous != Token.UNION && previous != Token.ALL;
            case UPDATE, DELETE -> previous != Token.ON;
            case SET -> previous != Token.UPDATE && previous != Token.DELETE && lexer.peek() != Token.OPEN_PAREN;
            case DROP -> !tokens.is(0, Token.ALTER) || (lexer.peek() != Token.INDEX && startsDefinition(lexer));
            default -> false;
        };
    }
}
