package io.waveplan.sql.statements;

import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.Lexer;
import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.Tokens;
import io.waveplan.sql.lexer.WordTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads one statement to its end. That is a semicolon, except within a routine's body; a separator; or, where those
 * are left out, the start of what can only be the next statement.
 */
public final class StatementReader {
    /** No kind of object has more words before it, as in {@code CREATE OR REPLACE NO FORCE EDITIONABLE VIEW}. */
    private static final int LONGEST_HEADER = 7;

    /** The first words of the lines that a dialect with {@link DialectTrait#SQL_PLUS_COMMANDS} leaves to its client. */
    public static final WordTable<Boolean> SQL_PLUS_VERBS = WordTable.setOf(
            "prompt pro rem remark spool set show whenever define def undefine column col accept connect conn host ttitle btitle pause");

    private static final WordTable<Boolean> AFTER_END = WordTable.setOf("if loop while for repeat transaction");

    private static final WordTable<Boolean> DROPPABLE = WordTable.setOf(
            "external table view materialized index sequence synonym type domain function aggregate procedure proc macro trigger package policy rule statistics");
    private static final WordTable<Boolean> WITH_SETTINGS = WordTable.setOf("materialized policy rule statistics");
    private static final WordTable<Boolean> FURTHER_KINDS = WordTable.setOf(
            "stage file pipe stream task alert tag masking row aggregation projection dynamic iceberg snapshot semantic model external alias nickname module variable mask permission volume");
    private static final WordTable<Boolean> WITH_STATEMENT = WordTable.setOf("task alert");
    private static final WordTable<Boolean> AFTER_BEGIN = WordTable.setOf("transaction work name");
    private static final WordTable<Boolean> RULE = WordTable.setOf("rule");

    private static final WordTable<Boolean> OTHER_STATEMENTS =
            WordTable.setOf("comment analyze noaudit purge rename quit sho disconnect");

    private static final WordTable<Boolean> EVENT = WordTable.setOf("event");
    private static final WordTable<Boolean> AFTER_ALTER = WordTable.setOf("algorithm definer sql ignore online");
    private static final WordTable<Boolean> SOURCE = WordTable.setOf("source");

    private final Lexer lexer;
    private final SqlDialect dialect;
    private final Tokens tokens;
    private StatementForm form = StatementForm.UNDECIDED;
    private int blocks;
    private int cases;
    private boolean declaring;
    private boolean awaitsSelect;

    /** Whether it has a clause such as DEFINER before its kind, which may take any number of tokens. */
    private boolean hasLongHeader;

    /** Null unless the dialect's routines have such bodies. */
    private final @Nullable CompoundBody body;

    private enum StatementForm {
        UNDECIDED,
        PLAIN,
        /** A view, which may hold any keyword of a query. */
        QUERY,
        /** A query that has yet to show whether it makes a table. Any other isn't read further, as it may hold data. */
        SELECT_LIST,
        /** A rule, which may have several statements in parentheses. */
        RULE,
        /** A routine whose body is in quotes, in parentheses, or between BEGIN and END. */
        BLOCK,
        /** A routine that takes the rest of its batch. */
        BATCH
    }

    private StatementReader(Lexer lexer) {
        this.lexer = lexer;
        this.dialect = lexer.dialect();
        this.tokens = new Tokens(dialect);
        this.body = dialect.has(DialectTrait.ANY_STATEMENT_AS_BODY) ? new CompoundBody() : null;
    }

    /** Reads from the lexer's token, and leaves it on the first one after the statement. */
    public static Tokens read(Lexer lexer) {
        lexer.anchor();
        Tokens tokens = new StatementReader(lexer).collect();
        return tokens.close(lexer.textFromAnchor(tokens.length()));
    }

    /** Reads from a SELECT or WITH: the whole statement if it has an INTO, else as much as shows that it has none. */
    public static Tokens readSelectInto(Lexer lexer) {
        lexer.anchor();
        StatementReader reader = new StatementReader(lexer);
        reader.form = StatementForm.SELECT_LIST;
        reader.awaitsSelect = lexer.token() == Token.WITH;
        Tokens tokens = reader.collect();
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
                    case ALTER ->
                        isAlterable(lexer.peek())
                                || isOfFurtherKind(lexer)
                                || ((lexer.previous() == Token.SEMICOLON || lexer.previous() == Token.SEPARATOR)
                                        && lexer.isFollowedBy(AFTER_ALTER))
                                || (lexer.dialect().mayHave(DialectTrait.SETTINGS_IN_DEFINITIONS)
                                        && lexer.isFollowedBy(WITH_SETTINGS));
                    case REPLACE ->
                        DdlHeader.isReplaceable(lexer.peek())
                                || (lexer.dialect().has(DialectTrait.PIPELINE_TABLES) && lexer.peek() == Token.TABLE);
                    case DROP ->
                        (lexer.dialect().has(DialectTrait.SCHEDULED_EVENTS) && lexer.isFollowedBy(EVENT))
                                || lexer.isFollowedBy(DROPPABLE)
                                || isOfFurtherKind(lexer);
                    default -> false;
                };
        };
    }

    /** Within an ALTER, the same words change a column, or take a policy from a table. */
    private static boolean isOfFurtherKind(Lexer lexer) {
        return (lexer.dialect().has(DialectTrait.CLOUD_TABLES)
                        || lexer.dialect().has(DialectTrait.ALIASES_AND_MODULES)
                        || lexer.dialect().has(DialectTrait.CATALOGS_AND_VOLUMES))
                && (lexer.previous() == Token.SEMICOLON || lexer.previous() == Token.SEPARATOR)
                && lexer.isFollowedBy(FURTHER_KINDS);
    }

    private static boolean isAlterable(Token kind) {
        return switch (kind) {
            case TABLE, FOREIGN, SEQUENCE, INDEX, DOMAIN, TYPE, SCHEMA, DATABASE, AGGREGATE, SYNONYM -> true;
            default -> DdlHeader.isRedefinable(kind);
        };
    }

    private Tokens collect() {
        boolean ended;
        do {
            tokens.add(lexer);
            ended = track(lexer.token());
            lexer.next();
        } while (!ended && !startsNext());
        return tokens;
    }

    /** Follows the statement's structure, and says whether the token is its last. */
    private boolean track(Token token) {
        if (form == StatementForm.UNDECIDED) {
            form = tokens.isAny(0, Token.DROP, Token.WORD, Token.APPLY) ? StatementForm.PLAIN : formAfter(token);
        }
        if (body != null && form == StatementForm.BLOCK) {
            if (tokens.isWithinParentheses()) {
                return false;
            }
            body.track(lexer);
            return token == Token.SEMICOLON && body.endsAtSemicolon(lexer);
        }
        switch (token) {
            case SEMICOLON -> {
                return switch (form) {
                    case BATCH -> false;
                    case BLOCK -> blocks + cases <= 0 && !declaring && !tokens.isWithinParentheses();
                    case RULE -> !tokens.isWithinParentheses();
                    default -> true;
                };
            }
            case BEGIN -> {
                declaring = false;
                blocks += form == StatementForm.BLOCK && isBlockWord() && !startsTransaction() ? 1 : 0;
            }
            case CASE -> cases += lexer.previous() == Token.END ? 0 : 1;
            case END -> closeBlock();
            case SELECT -> awaitsSelect &= tokens.isWithinParentheses();
            case INTO ->
                form = form == StatementForm.SELECT_LIST && !tokens.isWithinParentheses() ? StatementForm.PLAIN : form;
            case FUNCTION, PROCEDURE -> {
                // A view may declare routines, whose semicolons don't end it.
                if (dialect.has(DialectTrait.ROUTINES_IN_WITH_CLAUSE)
                        && lexer.previous() == Token.WITH
                        && tokens.is(tokens.size() - 3, Token.AS)) {
                    form = StatementForm.BATCH;
                }
            }
            case JAVA -> {
                return tokens.size() <= LONGEST_HEADER && lexer.isFollowedBy(SOURCE);
            }
            case AS, DECLARE -> {
                declaring |= token == Token.DECLARE && blocks == 0 && dialect.has(DialectTrait.DECLARE_BEFORE_BLOCK);
                if (form == StatementForm.BLOCK && dialect.isGeneric() && blocks == 0 && startsUnquotedBody()) {
                    form = StatementForm.BATCH;
                }
            }
            default -> {}
        }
        return false;
    }

    private boolean startsTransaction() {
        Token next = lexer.peek();
        return next == Token.TRANSACTION
                || (dialect.has(DialectTrait.SCRIPTING_BLOCKS) && next == Token.SEMICOLON)
                || (dialect.has(DialectTrait.DECLARE_BEFORE_BLOCK)
                        && lexer.isFollowedBy(AFTER_BEGIN)
                        && !lexer.isFollowedBy(List.of("name", ":=")));
    }

    private void closeBlock() {
        if (form == StatementForm.BLOCK && !isBlockWord() && cases == 0) {
            return;
        }
        if (form != StatementForm.BLOCK || !lexer.isFollowedBy(AFTER_END)) {
            blocks -= cases > 0 ? 0 : 1;
            cases -= cases > 0 ? 1 : 0;
        }
    }

    /** Whether BEGIN or END isn't a column or parameter, or the built-in function for a period's bounds. */
    private boolean isBlockWord() {
        return !tokens.isWithinParentheses()
                && lexer.previous() != Token.DOT
                && (lexer.peek() != Token.OPEN_PAREN || dialect.has(DialectTrait.SCRIPTING_BLOCKS));
    }

    /** AS is otherwise followed by quotes, by a macro's parentheses, or by a name for a trigger's rows. */
    private boolean startsUnquotedBody() {
        Token next = lexer.peek();
        return !tokens.isWithinParentheses()
                && (lexer.token() == Token.DECLARE || (next.isWord() && !next.isPlainName()));
    }

    private StatementForm formAfter(Token token) {
        if (dialect.has(DialectTrait.SCHEDULED_EVENTS)
                && lexer.lookUp(EVENT) != null
                && lexer.previous() != Token.EQUALS) {
            return StatementForm.BLOCK;
        }
        hasLongHeader |= token == Token.EQUALS && tokens.size() <= 5 && body != null;
        if (hasLongHeader && !DdlHeader.mayFollowDefiner(token)) {
            return StatementForm.UNDECIDED;
        }
        if (dialect.mayHave(DialectTrait.POLICIES_RULES_AND_STATISTICS) && lexer.lookUp(RULE) != null) {
            return StatementForm.RULE;
        }
        if (dialect.has(DialectTrait.STAGES_AND_STREAMS)
                && lexer.lookUp(WITH_STATEMENT) != null
                && (lexer.previous() == Token.CREATE
                        || lexer.previous() == Token.REPLACE
                        || lexer.previous() == Token.ALTER)) {
            return StatementForm.BLOCK;
        }
        boolean batches = dialect.has(DialectTrait.ROUTINES_END_AT_SEPARATOR)
                && (!tokens.is(0, Token.ALTER) || dialect.has(DialectTrait.ALTER_REDEFINES_ROUTINES));
        return switch (token) {
            case PROCEDURE, PROC, FUNCTION, TRIGGER, MACRO ->
                batches && lexer.previous() != Token.PARTITION ? StatementForm.BATCH : StatementForm.BLOCK;
            case PACKAGE ->
                dialect.has(DialectTrait.SCRIPTING_BLOCKS) && !dialect.has(DialectTrait.SLASH_SEPARATOR)
                        ? StatementForm.PLAIN
                        : StatementForm.BATCH;
            case TYPE -> lexer.peek() == Token.BODY ? StatementForm.BATCH : StatementForm.PLAIN;
            case VIEW -> StatementForm.QUERY;
            case CT, CV -> StatementForm.PLAIN;
            case CM -> StatementForm.BLOCK;
            case TABLE, INDEX, SEQUENCE, SYNONYM, SCHEMA, DATABASE, DOMAIN, ON, OPEN_PAREN -> StatementForm.PLAIN;
            default -> tokens.size() < LONGEST_HEADER ? StatementForm.UNDECIDED : StatementForm.PLAIN;
        };
    }

    private boolean startsNext() {
        Token token = lexer.token();
        if (form == StatementForm.SELECT_LIST && !tokens.isWithinParentheses() && endsSelectList(token)) {
            return true;
        }
        return switch (token) {
            case END_OF_TEXT -> true;
            case SEPARATOR -> !isDivision();
            case CREATE, ALTER, REPLACE -> startsDefinition(lexer) && !mayHoldDefinition();
            case DOT ->
                dialect.has(DialectTrait.DOT_COMMANDS) && lexer.isFirstOnLine() && lexer.previous() == Token.SEMICOLON;
            case GRANT, DROP ->
                (form == StatementForm.BATCH
                                && dialect.has(DialectTrait.NO_DDL_IN_ROUTINES)
                                && lexer.previous() == Token.SEMICOLON)
                        || startsStatementWithoutSemicolon(token);
            default -> startsStatementWithoutSemicolon(token);
        };
    }

    private boolean endsSelectList(Token token) {
        return switch (token) {
            case FROM, UNION, INSERT, UPDATE, DELETE, MERGE, SET, IF, USE -> true;
            case OTHER -> lexer.charAt(0) == '\\';
            default -> false;
        };
    }

    /** A slash on a line of its own may be in the middle of an expression, as a formatter leaves it. */
    private boolean isDivision() {
        if (!dialect.has(DialectTrait.SLASH_SEPARATOR)
                || lexer.charAt(0) != '/'
                || lexer.previous() == Token.SEMICOLON
                || form == StatementForm.PLAIN) {
            return false;
        }
        return lexer.isFollowedByAny("(0123456789")
                || (lexer.peek() == Token.WORD
                        && !lexer.isFollowedBy(SQL_PLUS_VERBS)
                        && !lexer.isFollowedBy(OTHER_STATEMENTS));
    }

    /** In most dialects a routine may create tables as it runs. None creates another routine. */
    private boolean mayHoldDefinition() {
        if (tokens.is(1, Token.EXTERNAL) && lexer.isFollowedBy(List.of("external", "database"))) {
            // An option of CREATE EXTERNAL SCHEMA.
            return true;
        }
        if (body != null && form == StatementForm.BLOCK) {
            // An event's whole body may be DDL.
            boolean inBody = body.isOpen() || lexer.previous() == Token.DO;
            return inBody
                    && !(lexer.token() == Token.CREATE
                            && (lexer.peek() == Token.PROCEDURE || lexer.peek() == Token.FUNCTION));
        }
        if (form == StatementForm.BLOCK && dialect.has(DialectTrait.SCRIPTING_BLOCKS)) {
            // There, it may create anything, and a task's or alert's one statement may be a CREATE.
            return blocks > 0 || lexer.previous() == Token.AS || lexer.previous() == Token.THEN;
        }
        if (form == StatementForm.BLOCK) {
            return (blocks > 0 || tokens.isWithinParentheses()) && !isRoutineWord(lexer.peek());
        }
        if (form == StatementForm.BATCH) {
            return !dialect.has(DialectTrait.NO_DDL_IN_ROUTINES)
                    && !isRoutineWord(lexer.peek())
                    && lexer.peek() != Token.VIEW;
        }
        // "ALTER TABLE t ALTER type SET …" alters a column of that name.
        return lexer.token() == Token.ALTER
                && tokens.is(0, Token.ALTER)
                && lexer.peek().isPlainName()
                && !dialect.has(DialectTrait.OPTIONAL_SEMICOLONS);
    }

    private static boolean isRoutineWord(Token token) {
        return token == Token.OR || token == Token.MACRO || (token != Token.VIEW && DdlHeader.isRedefinable(token));
    }

    private boolean startsStatementWithoutSemicolon(Token token) {
        if (!dialect.has(DialectTrait.OPTIONAL_SEMICOLONS)
                || form == StatementForm.BATCH
                || form == StatementForm.QUERY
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
            case RETURN -> form == StatementForm.PLAIN;
            case END, ELSE -> cases == 0;
            case IF ->
                form == StatementForm.PLAIN
                        && tokens.size() > 2
                        && previous != Token.CONSTRAINT
                        && previous != Token.COLUMN;
            case SELECT ->
                !awaitsSelect
                        && previous != Token.AS
                        && previous != Token.UNION
                        && previous != Token.ALL
                        && previous != Token.EXCEPT
                        && previous != Token.INTERSECT;
            case UPDATE, DELETE -> previous != Token.ON;
            case SET -> previous != Token.UPDATE && previous != Token.DELETE && lexer.peek() != Token.OPEN_PAREN;
            case DROP -> !tokens.is(0, Token.ALTER) || (lexer.peek() != Token.INDEX && startsDefinition(lexer));
            default -> false;
        };
    }
}
