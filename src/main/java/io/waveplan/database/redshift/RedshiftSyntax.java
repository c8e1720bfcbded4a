package io.waveplan.database.redshift;

import static io.waveplan.sql.lexer.DialectMark.borrowedFrom;
import static io.waveplan.sql.lexer.DialectMark.borrowedWords;
import static io.waveplan.sql.lexer.DialectMark.likelyWords;
import static io.waveplan.sql.lexer.DialectMark.sure;
import static io.waveplan.sql.lexer.DialectMark.surePhrases;
import static io.waveplan.sql.lexer.DialectMark.sureWords;

import io.waveplan.database.postgresql.PostgresSyntax;
import io.waveplan.sql.lexer.DialectMark;
import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.lexer.WordTable;
import io.waveplan.sql.names.BuiltInKind;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Redshift's SQL and PL/pgSQL. */
final class RedshiftSyntax {

    private static final Set<DialectTrait> ADDED = Set.of(
            DialectTrait.BACKSLASH_ESCAPES,
            DialectTrait.HASH_IN_NAMES,
            DialectTrait.CASE_INSENSITIVE_NAMES,
            DialectTrait.EXTERNAL_SCHEMAS,
            DialectTrait.ARRAY_PATHS_IN_FROM,
            DialectTrait.UNLOAD_STATEMENT);

    private static final Set<DialectTrait> LACKING = Set.of(
            DialectTrait.ESCAPE_STRINGS_BY_SETTING, DialectTrait.IMPLICIT_SEQUENCES, DialectTrait.STANDARD_DML_CLAUSES);

    private static final WordTable<Boolean> STYLES = WordTable.setOf("auto even key all");
    private static final WordTable<Boolean> ENCODINGS = WordTable.setOf(
            "auto az64 bytedict delta delta32k lzo mostly8 mostly16 mostly32 raw runlength text255 text32k zstd");
    private static final WordTable<Boolean> KEYS = WordTable.setOf("distkey sortkey");

    /** A column of PostgreSQL may well be called {@code sortkey}, so each word counts only in its place. */
    private static final List<DialectMark> MARKS = List.of(
            sure("diststyle", at -> at.lexer().isFollowedBy(STYLES)),
            sure("encode", at -> at.lexer().isFollowedBy(ENCODINGS)),
            sure(
                    "distkey sortkey",
                    at -> at.follows(Token.NULL) || (at.follows(Token.CLOSE_PAREN) && at.precedes(Token.OPEN_PAREN))),
            sure(
                    "int integer bigint smallint date timestamp",
                    at -> !at.isOutsideParentheses() && at.lexer().isFollowedBy(KEYS)),
            sure("distkey", at -> at.follows(Token.WORD) && at.precedes(Token.OPEN_PAREN)),
            likelyWords("super"),
            sure("iam_role", at -> at.precedes(Token.STRING) || at.precedes(Token.DEFAULT)),
            sure(
                    "unload",
                    at -> (at.follows(Token.SEMICOLON) || at.follows(Token.SEPARATOR))
                            && at.precedes(Token.OPEN_PAREN)),
            surePhrases(
                    "compound sortkey (",
                    "interleaved sortkey (",
                    "no schema binding",
                    "external schema",
                    "rls policy"),
            sureWords("""
                    stl_query stl_querytext stl_load_errors stl_load_commits stl_wlm_query stl_scan stl_ddltext stl_utilitytext
                    stl_connection_log stl_alert_event_log stl_vacuum stl_explain stv_blocklist stv_tbl_perm stv_slices
                    stv_partitions stv_sessions stv_recents stv_inflight stv_locks stv_wlm_query_state svl_qlog
                    svl_statementtext svl_query_summary svl_query_report svl_user_info svv_table_info svv_columns svv_tables
                    svv_all_columns svv_all_tables svv_diskusage svv_transactions svv_external_tables svv_external_columns
                    svv_external_schemas sys_query_history sys_query_detail sys_load_history sys_load_error_detail"""),
            borrowedFrom(PostgresSyntax.DIALECT),
            borrowedWords(
                    "getdate sysdate nvl nvarchar qualify dateadd datediff listagg stored row partitioned external # create delimiter map struct"));

    /** Many applications have tables such as {@code sys_user}, so that prefix alone says nothing. */
    private static final Map<BuiltInKind, String> BUILT_IN_NAMES = Map.of(
            BuiltInKind.SYSTEM_SCHEMA, "pg_internal pg_automv pg_auto_copy",
            BuiltInKind.COMMON_FUNCTION,
                    "getdate dateadd datediff listagg len json_extract_path_text json_parse convert_timezone",
            BuiltInKind.SUPPLIED_OBJECT, """
                    (?:stl|stll|stv|stcs|svl|svv|svcs)_.+
                    sys_(?:query|child_query|load|unload|copy|external_query|datashare|stream_scan|serverless|analyze|vacuum)_.+
                    sys_(?:auto|automatic|applied_masking|cross_region|integration|mv|procedure|restore|spatial|udf|lf)_.+
                    sys_(?:connection_log|session_history|transaction_history|userlog|schema_quota_violations)""");

    static final SqlDialect DIALECT =
            PostgresSyntax.DIALECT.relative("Redshift SQL", ADDED, LACKING, MARKS, BUILT_IN_NAMES);

    private RedshiftSyntax() {}
}
