package io.waveplan.intake.sql;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Recognises a script's dialect. Each mark is a vote, since one dialect's word may be a column in another. */
final class DialectMarks {
    private static final int DECISIVE_LEAD = 3;
    private static final Words<Dialect> WORDS = new Words<Dialect>()
            .put(
                    Dialect.TSQL,
                    "nvarchar datetime2 uniqueidentifier nonclustered clustered nocount ansi_nulls quoted_identifier getdate nolock object_id sp_executesql raiserror dbo proc")
            .put(
                    Dialect.PLSQL,
                    "varchar2 nvarchar2 pls_integer binary_integer sysdate systimestamp editionable noneditionable authid pragma nocopy dual rownum nvl pctfree sys_refcursor raise_application_error dbms_output serveroutput sqlerror current_schema noforce nocache nocycle")
            .put(
                    Dialect.TERADATA,
                    "multiset fallback casespecific byteint mergeblockratio locking dbc sel qualify macro errorcode activitycount activity_count sqlexception")
            .put(
                    Dialect.POSTGRESQL,
                    "plpgsql search_path pg_catalog regclass jsonb bytea timestamptz serial bigserial setof inherits stdin unlogged standard_conforming_strings statement_timeout client_encoding citext ilike");
    private static final Words<Boolean> BTEQ =
            Words.setOf("logon logoff set if run quit exit export import label goto os compile remark");

    private final int[] votes = new int[Dialect.values().length];
    private final Lexer lexer;
    private boolean inRoutineHeading;
    private boolean orReplace;

    private DialectMarks(Source source) {
        this.lexer = new Lexer(source.visible(), Dialect.COMMON);
    }

    /** The dialect of what the source's window shows. */
    static Dialect recognise(Source source) {
        return new DialectMarks(source).count();
    }

    private Dialect count() {
        Dialect leader = Dialect.COMMON;
        while (lexer.next() != Token.END_OF_TEXT) {
            Dialect marked = mark();
            if (marked != null) {
                int count = votes[marked.ordinal()] += lexer.token() == Token.WORD ? 1 : 2;
                leader = count > votes[leader.ordinal()] ? marked : leader;
                if (2 * votes[leader.ordinal()] - Arrays.stream(votes).sum() >= DECISIVE_LEAD) {
                    break;
                }
            }
        }
        return leader;
    }

    private @Nullable Dialect mark() {
        Token previous = lexer.previous();
        boolean defines = previous == Token.CREATE || previous == Token.REPLACE || previous == Token.ALTER;
        return switch (lexer.token()) {
            case SEPARATOR -> Dialect.TSQL;
            case VARIABLE -> lexer.isFirstOnLine() && !inRoutineHeading ? null : Dialect.TSQL;
            case QUOTED -> lexer.letter(0) == '[' ? Dialect.TSQL : null;
            case USE -> lexer.isFirstOnLine() ? Dialect.TSQL : null;
            case DOUBLE_COLON -> lexer.peek() == Token.QUOTED ? null : Dialect.POSTGRESQL;
            case STRING ->
                lexer.letter(0) == '$' || (inRoutineHeading && previous == Token.AS) ? Dialect.POSTGRESQL : null;
            case DOT -> lexer.isFirstOnLine() ? dotCommand() : null;
            case OTHER -> lexer.isFirstOnLine() ? lineMark() : null;
            case PROMPT, REM -> lexer.isFirstOnLine() ? command(Dialect.PLSQL) : null;
            case DATABASE -> previous == Token.SEMICOLON || previous == Token.SEPARATOR ? Dialect.TERADATA : null;
            case INDEX -> previous == Token.PRIMARY ? Dialect.TERADATA : null;
            case PACKAGE -> defines ? Dialect.PLSQL : null;
            case BODY -> previous == Token.TYPE || previous == Token.PACKAGE ? Dialect.PLSQL : null;
            case OBJECT -> previous == Token.AS || previous == Token.IS ? Dialect.PLSQL : null;
            case OF -> previous == Token.TABLE ? Dialect.PLSQL : null;
            case REPLACE -> {
                orReplace |= previous == Token.OR;
                yield previous != Token.OR && Header.isReplaceable(lexer.peek()) ? Dialect.TERADATA : null;
            }
            case PROCEDURE, FUNCTION -> {
                inRoutineHeading = defines;
                yield previous == Token.EXECUTE ? Dialect.POSTGRESQL : null;
            }
            case AS, IS, BEGIN, SEMICOLON -> endOfHeading();
            default -> lexer.lookUp(WORDS);
        };
    }

    /** Only Oracle has both OR REPLACE and a body that follows AS without quotes. */
    private @Nullable Dialect endOfHeading() {
        if (!inRoutineHeading || lexer.peek() == Token.STRING) {
            return null;
        }
        inRoutineHeading = false;
        return lexer.token() == Token.IS || (lexer.token() == Token.AS && orReplace) ? Dialect.PLSQL : null;
    }

    private @Nullable Dialect dotCommand() {
        lexer.next();
        return lexer.lookUp(BTEQ) == null ? null : command(Dialect.TERADATA);
    }

    private @Nullable Dialect lineMark() {
        if (lexer.letter(0) == '\\') {
            return command(Dialect.POSTGRESQL);
        }
        boolean slash = lexer.letter(0) == '/' && lexer.isAloneOnLine();
        return slash
                        && (lexer.previous() == Token.SEMICOLON
                                || lexer.peek() == Token.CREATE
                                || lexer.peek() == Token.END_OF_TEXT)
                ? Dialect.PLSQL
                : null;
    }

    /** A column that is named like a command is followed by a comma on its line, or follows one. */
    private @Nullable Dialect command(Dialect dialect) {
        if (lexer.previous() == Token.COMMA
                || lexer.previous() == Token.OPEN_PAREN
                || lexer.previous() == Token.SELECT) {
            return null;
        }
        lexer.takeLine();
        return dialect;
    }
}
