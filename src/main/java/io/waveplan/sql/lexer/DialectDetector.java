package io.waveplan.sql.lexer;

import io.waveplan.sql.statements.DdlHeader;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Recognises a script's dialect. Each mark is a vote, since one dialect's word may be a column in another. */
public final class DialectDetector {
    private static final int SURE = 4;
    private static final int DECISIVE_LEAD = 2 * SURE;
    private static final WordTable<SqlDialect> SURE_WORDS = new WordTable<SqlDialect>()
            .put(
                    SqlDialect.TSQL,
                    "datetime2 uniqueidentifier nonclustered nocount ansi_nulls quoted_identifier sp_executesql raiserror")
            .put(
                    SqlDialect.PLSQL,
                    "varchar2 nvarchar2 pls_integer binary_integer editionable noneditionable sys_refcursor raise_application_error serveroutput")
            .put(SqlDialect.TERADATA, "casespecific byteint mergeblockratio activitycount")
            .put(
                    SqlDialect.POSTGRESQL,
                    "plpgsql search_path pg_catalog regclass jsonb bytea timestamptz bigserial standard_conforming_strings client_encoding");
    private static final WordTable<SqlDialect> LIKELY_WORDS = new WordTable<SqlDialect>()
            .put(SqlDialect.TSQL, "nvarchar clustered getdate nolock proc")
            .put(
                    SqlDialect.PLSQL,
                    "sysdate systimestamp authid pragma nocopy dual rownum nvl pctfree dbms_output sqlerror nocache nocycle")
            .put(SqlDialect.TERADATA, "multiset fallback volatile locking dbc qualify activity_count sqlexception")
            .put(SqlDialect.POSTGRESQL, "serial setof inherits unlogged citext ilike");
    private static final WordTable<Boolean> TRIGGER_ROWS = WordTable.setOf("new old");
    private static final WordTable<Boolean> BTEQ =
            WordTable.setOf("logon logoff set if run quit exit export import label goto os compile remark");

    private final int[] votes = new int[SqlDialect.values().length];
    private final Lexer lexer;
    private SqlDialect leader = SqlDialect.COMMON;
    private int lead;
    private int depth;
    private boolean inHeading;

    /** Whether the heading at hand starts with OR REPLACE. */
    private boolean orReplace;

    private DialectDetector(TextWindow source) {
        this.lexer = new Lexer(source.visible(), SqlDialect.COMMON);
    }

    /** The dialect of what the source's window shows. */
    public static SqlDialect recognise(TextWindow source) {
        return new DialectDetector(source).count();
    }

    private SqlDialect count() {
        while (lead < DECISIVE_LEAD && lexer.next() != Token.END_OF_TEXT) {
            if (lexer.token() == Token.STDIN && lexer.previous() == Token.FROM) {
                // What follows is data, which may look like anything.
                return SqlDialect.POSTGRESQL;
            }
            vote(lexer.lookUp(LIKELY_WORDS), 1);
            vote(sureMark(), SURE);
        }
        return leader;
    }

    private void vote(@Nullable SqlDialect dialect, int weight) {
        if (dialect != null) {
            votes[dialect.ordinal()] += weight;
            leader = votes[dialect.ordinal()] > votes[leader.ordinal()] ? dialect : leader;
            lead = 2 * votes[leader.ordinal()] - Arrays.stream(votes).sum();
        }
    }

    private @Nullable SqlDialect sureMark() {
        Token previous = lexer.previous();
        boolean defines = previous == Token.CREATE || previous == Token.REPLACE || previous == Token.ALTER;
        depth += lexer.token() == Token.OPEN_PAREN ? 1 : lexer.token() == Token.CLOSE_PAREN ? -1 : 0;
        return switch (lexer.token()) {
            case SEPARATOR -> SqlDialect.TSQL;
            case VARIABLE ->
                when(Character.isLetter(lexer.charAt(1)) && (inHeading || !lexer.isFirstOnLine()), SqlDialect.TSQL);
            case QUOTED -> when(lexer.charAt(0) == '[', SqlDialect.TSQL);
            case USE -> when(lexer.isFirstOnLine() && depth == 0, SqlDialect.TSQL);
            case DOUBLE_COLON -> when(lexer.peek() != Token.QUOTED, SqlDialect.POSTGRESQL);
            case ONLY -> when(previous == Token.TABLE, SqlDialect.POSTGRESQL);
            case STRING -> when(lexer.charAt(0) == '$' || (inHeading && previous == Token.AS), SqlDialect.POSTGRESQL);
            case DOT -> when(lexer.isFirstOnLine() && lexer.isFollowedBy(BTEQ) && skipCommand(), SqlDialect.TERADATA);
            case OTHER -> symbolMark();
            case PROMPT, REM -> when(lexer.isFirstOnLine() && skipCommand(), SqlDialect.PLSQL);
            case DATABASE -> when(previous == Token.SEMICOLON || previous == Token.SEPARATOR, SqlDialect.TERADATA);
            case INDEX -> when(previous == Token.PRIMARY, SqlDialect.TERADATA);
            case MACRO -> when(defines, SqlDialect.TERADATA);
            case PACKAGE -> when(defines, SqlDialect.PLSQL);
            case BODY -> when(previous == Token.TYPE || previous == Token.PACKAGE, SqlDialect.PLSQL);
            case OBJECT ->
                when(
                        (previous == Token.AS || previous == Token.IS) && lexer.peek() == Token.OPEN_PAREN,
                        SqlDialect.PLSQL);
            case WITH -> when(previous == Token.AS && lexer.peek() == Token.FUNCTION, SqlDialect.PLSQL);
            case OF -> when(previous == Token.TABLE, SqlDialect.PLSQL);
            case CURRENT_SCHEMA -> when(previous == Token.SET, SqlDialect.PLSQL);
            case REPLACE -> when(previous != Token.OR && DdlHeader.isReplaceable(lexer.peek()), SqlDialect.TERADATA);
            case OR -> {
                orReplace = previous == Token.CREATE && lexer.peek() == Token.REPLACE;
                yield null;
            }
            case PROCEDURE, FUNCTION -> {
                inHeading = defines;
                depth = 0;
                yield when(previous == Token.EXECUTE, SqlDialect.POSTGRESQL);
            }
            case AS, IS, RETURN, RETURNS, BEGIN, SEMICOLON -> inHeading && depth == 0 ? endOfHeading() : null;
            default -> lexer.lookUp(SURE_WORDS);
        };
    }

    /** Only Oracle says RETURN or IS there, or has both OR REPLACE and a body that follows AS without quotes. */
    private @Nullable SqlDialect endOfHeading() {
        Token token = lexer.token();
        inHeading = token == Token.AS && lexer.peek() == Token.STRING;
        return when(
                token == Token.IS || token == Token.RETURN || (token == Token.AS && orReplace && !inHeading),
                SqlDialect.PLSQL);
    }

    private @Nullable SqlDialect symbolMark() {
        return switch (lexer.charAt(0)) {
            case '\\' -> when(lexer.isFirstOnLine() && skipCommand(), SqlDialect.POSTGRESQL);
            case ':' -> when(lexer.charAt(4) == '.' && lexer.isFollowedBy(TRIGGER_ROWS), SqlDialect.PLSQL);
            case '/' ->
                when(
                        lexer.isAloneOnLine()
                                && (lexer.previous() == Token.SEMICOLON
                                        || lexer.peek() == Token.CREATE
                                        || lexer.peek() == Token.END_OF_TEXT),
                        SqlDialect.PLSQL);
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

    private static @Nullable SqlDialect when(boolean marked, SqlDialect dialect) {
        return marked ? dialect : null;
    }
}
