package io.waveplan.intake.sql;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Recognises a script's dialect. Each mark is a vote, since one dialect's word may be a column in another. */
final class DialectMarks {
    private static final int SURE = 4;
    private static final int DECISIVE_LEAD = 2 * SURE;
    private static final Words<Dialect> SURE_WORDS = new Words<Dialect>()
            .put(
                    Dialect.TSQL,
                    "datetime2 uniqueidentifier nonclustered nocount ansi_nulls quoted_identifier sp_executesql raiserror")
            .put(
                    Dialect.PLSQL,
                    "varchar2 nvarchar2 pls_integer binary_integer editionable noneditionable sys_refcursor raise_application_error serveroutput")
            .put(Dialect.TERADATA, "casespecific byteint mergeblockratio activitycount")
            .put(
                    Dialect.POSTGRESQL,
                    "plpgsql search_path pg_catalog regclass jsonb bytea timestamptz bigserial standard_conforming_strings client_encoding");
    private static final Words<Dialect> LIKELY_WORDS = new Words<Dialect>()
            .put(Dialect.TSQL, "nvarchar clustered getdate nolock proc")
            .put(
                    Dialect.PLSQL,
                    "sysdate systimestamp authid pragma nocopy dual rownum nvl pctfree dbms_output sqlerror nocache nocycle")
            .put(Dialect.TERADATA, "multiset fallback volatile locking dbc qualify activity_count sqlexception")
            .put(Dialect.POSTGRESQL, "serial setof inherits unlogged citext ilike");
    private static final Words<Boolean> TRIGGER_ROWS = Words.setOf("new old");
    private static final Words<Boolean> BTEQ =
            Words.setOf("logon logoff set if run quit exit export import label goto os compile remark");

    private final int[] votes = new int[Dialect.values().length];
    private final Lexer lexer;
    private Dialect leader = Dialect.COMMON;
    private int lead;
    private int depth;
    private boolean inHeading;

    /** Whether the heading at hand starts with OR REPLACE. */
    private boolean orReplace;

    private DialectMarks(Source source) {
        this.lexer = new Lexer(source.visible(), Dialect.COMMON);
    }

    /** The dialect of what the source's window shows. */
    static Dialect recognise(Source source) {
        return new DialectMarks(source).count();
    }

    private Dialect count() {
        while (lead < DECISIVE_LEAD && lexer.next() != Token.END_OF_TEXT) {
            if (lexer.token() == Token.STDIN && lexer.previous() == Token.FROM) {
                // What follows is data, which may look like anything.
                return Dialect.POSTGRESQL;
            }
            vote(lexer.lookUp(LIKELY_WORDS), 1);
            vote(sureMark(), SURE);
        }
        return leader;
    }

    private void vote(@Nullable Dialect dialect, int weight) {
        if (dialect != null) {
            votes[dialect.ordinal()] += weight;
            leader = votes[dialect.ordinal()] > votes[leader.ordinal()] ? dialect : leader;
            lead = 2 * votes[leader.ordinal()] - Arrays.stream(votes).sum();
        }
    }

    private @Nullable Dialect sureMark() {
        Token previous = lexer.previous();
        boolean defines = previous == Token.CREATE || previous == Token.REPLACE || previous == Token.ALTER;
        depth += lexer.token() == Token.OPEN_PAREN ? 1 : lexer.token() == Token.CLOSE_PAREN ? -1 : 0;
        return switch (lexer.token()) {
            case SEPARATOR -> Dialect.TSQL;
            case VARIABLE ->
                when(Character.isLetter(lexer.letter(1)) && (inHeading || !lexer.isFirstOnLine()), Dialect.TSQL);
            case QUOTED -> when(lexer.letter(0) == '[', Dialect.TSQL);
            case USE -> when(lexer.isFirstOnLine() && depth == 0, Dialect.TSQL);
            case DOUBLE_COLON -> when(lexer.peek() != Token.QUOTED, Dialect.POSTGRESQL);
            case ONLY -> when(previous == Token.TABLE, Dialect.POSTGRESQL);
            case STRING -> when(lexer.letter(0) == '$' || (inHeading && previous == Token.AS), Dialect.POSTGRESQL);
            case DOT -> when(lexer.isFirstOnLine() && lexer.isFollowedBy(BTEQ) && skipCommand(), Dialect.TERADATA);
            case OTHER -> symbolMark();
            case PROMPT, REM -> when(lexer.isFirstOnLine() && skipCommand(), Dialect.PLSQL);
            case DATABASE -> when(previous == Token.SEMICOLON || previous == Token.SEPARATOR, Dialect.TERADATA);
            case INDEX -> when(previous == Token.PRIMARY, Dialect.TERADATA);
            case MACRO -> when(defines, Dialect.TERADATA);
            case PACKAGE -> when(defines, Dialect.PLSQL);
            case BODY -> when(previous == Token.TYPE || previous == Token.PACKAGE, Dialect.PLSQL);
            case OBJECT ->
                when((previous == Token.AS || previous == Token.IS) && lexer.peek() == Token.OPEN_PAREN, Dialect.PLSQL);
            case WITH -> when(previous == Token.AS && lexer.peek() == Token.FUNCTION, Dialect.PLSQL);
            case OF -> when(previous == Token.TABLE, Dialect.PLSQL);
            case CURRENT_SCHEMA -> when(previous == Token.SET, Dialect.PLSQL);
            case REPLACE -> when(previous != Token.OR && Header.isReplaceable(lexer.peek()), Dialect.TERADATA);
            case OR -> {
                orReplace = previous == Token.CREATE && lexer.peek() == Token.REPLACE;
                yield null;
            }
            case PROCEDURE, FUNCTION -> {
                inHeading = defines;
                depth = 0;
                yield when(previous == Token.EXECUTE, Dialect.POSTGRESQL);
            }
            case AS, IS, RETURN, RETURNS, BEGIN, SEMICOLON -> inHeading && depth == 0 ? endOfHeading() : null;
            default -> lexer.lookUp(SURE_WORDS);
        };
    }

    /** Only Oracle says RETURN or IS there, or has both OR REPLACE and a body that follows AS without quotes. */
    private @Nullable Dialect endOfHeading() {
        Token token = lexer.token();
        inHeading = token == Token.AS && lexer.peek() == Token.STRING;
        return when(
                token == Token.IS || token == Token.RETURN || (token == Token.AS && orReplace && !inHeading),
                Dialect.PLSQL);
    }

    private @Nullable Dialect symbolMark() {
        return switch (lexer.letter(0)) {
            case '\\' -> when(lexer.isFirstOnLine() && skipCommand(), Dialect.POSTGRESQL);
            case ':' -> when(lexer.letter(4) == '.' && lexer.isFollowedBy(TRIGGER_ROWS), Dialect.PLSQL);
            case '/' ->
                when(
                        lexer.isAloneOnLine()
                                && (lexer.previous() == Token.SEMICOLON
                                        || lexer.peek() == Token.CREATE
                                        || lexer.peek() == Token.END_OF_TEXT),
                        Dialect.PLSQL);
            default -> null;
        };
    }

    /** Passes over a client's command, unless the token stands where a column of that name would. */
    private boolean skipCommand() {
        Token previous = lexer.previous();
        boolean command = previous != Token.COMMA && previous != Token.OPEN_PAREN && previous != Token.SELECT;
        if (command) {
            lexer.takeLine();
        }
        return command;
    }

    private static @Nullable Dialect when(boolean marked, Dialect dialect) {
        return marked ? dialect : null;
    }
}
