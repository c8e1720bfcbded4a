package io.waveplan.database.teradata;

import static io.waveplan.sql.lexer.DialectMark.extensions;
import static io.waveplan.sql.lexer.DialectMark.likelyWords;
import static io.waveplan.sql.lexer.DialectMark.sharedExtensions;
import static io.waveplan.sql.lexer.DialectMark.sure;
import static io.waveplan.sql.lexer.DialectMark.sureWords;

import io.waveplan.sql.lexer.DialectMark;
import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.MarkContext;
import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.WordTable;
import io.waveplan.sql.names.BuiltInKind;
import io.waveplan.sql.statements.DdlHeader;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Teradata SQL, in scripts for BTEQ. */
public final class TeradataSyntax {
    private static final Set<DialectTrait> TRAITS = Set.of(
            DialectTrait.HASH_IN_NAMES,
            DialectTrait.CASE_INSENSITIVE_NAMES,
            DialectTrait.DATABASES_ARE_SCHEMAS,
            DialectTrait.SCHEMAS_ARE_USERS,
            DialectTrait.BRACKETED_PLACEHOLDERS,
            DialectTrait.DOT_COMMANDS,
            DialectTrait.OVERLOADED_FUNCTIONS,
            DialectTrait.CALL_STATEMENT,
            DialectTrait.ABBREVIATED_KEYWORDS,
            DialectTrait.PARENTHESIZED_STATEMENTS,
            DialectTrait.MERGE_WITHOUT_INTO,
            DialectTrait.ABORT_STATEMENT,
            DialectTrait.LOCKING_MODIFIER);

    private static final WordTable<Boolean> BTEQ_COMMANDS =
            WordTable.setOf("logon logoff set if run quit exit export import label goto os compile remark");

    private static final List<DialectMark> MARKS = List.of(
            likelyWords("multiset fallback volatile locking dbc qualify activity_count sqlexception"),
            sureWords("casespecific byteint mergeblockratio activitycount"),
            sure(
                    Token.DOT,
                    at -> at.isFirstOnLine() && at.lexer().isFollowedBy(BTEQ_COMMANDS) && at.skipClientCommand()),
            sure(Token.DATABASE, at -> at.follows(Token.SEMICOLON) || at.follows(Token.SEPARATOR)),
            sure(Token.INDEX, at -> at.follows(Token.PRIMARY)),
            sure(Token.MACRO, MarkContext::followsDefiningVerb),
            extensions("bteq btq"),
            sharedExtensions("mcr jix spl"),
            sure(
                    Token.REPLACE,
                    at -> !at.follows(Token.OR)
                            && DdlHeader.isReplaceable(at.lexer().peek())));

    public static final SqlDialect DIALECT = new SqlDialect(
            "Teradata SQL",
            TRAITS,
            MARKS,
            Map.of(
                    BuiltInKind.SYSTEM_SCHEMA,
                    "dbc sys_calendar td_sysfnlib td_sysxml sqlj sysspatial sysbar systemfe td_sysai td_sysgpl td_server_db tdstats tdmaps tdwm dbcmngr"));

    private TeradataSyntax() {}
}
