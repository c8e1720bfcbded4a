package io.waveplan.database.netezza;

import static io.waveplan.sql.lexer.DialectMark.borrowed;
import static io.waveplan.sql.lexer.DialectMark.borrowedFrom;
import static io.waveplan.sql.lexer.DialectMark.borrowedWords;
import static io.waveplan.sql.lexer.DialectMark.extensions;
import static io.waveplan.sql.lexer.DialectMark.likelyPhrases;
import static io.waveplan.sql.lexer.DialectMark.sure;
import static io.waveplan.sql.lexer.DialectMark.surePhrases;
import static io.waveplan.sql.lexer.DialectMark.sureWords;

import io.waveplan.database.postgresql.PostgresSyntax;
import io.waveplan.sql.lexer.DialectMark;
import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.names.BuiltInKind;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Netezza's SQL and NZPLSQL, in scripts for nzsql. */
final class NetezzaSyntax {

    private static final Set<DialectTrait> ADDED = Set.of(
            DialectTrait.FOLDS_TO_UPPER_CASE,
            DialectTrait.OMITTED_SCHEMAS,
            DialectTrait.BEGIN_PROC_BODIES,
            DialectTrait.SET_CATALOG,
            DialectTrait.TRANSIENT_EXTERNAL_TABLES);

    /** It has no dollar quotes either, but a script for PostgreSQL among its own is read in its dialect. */
    private static final Set<DialectTrait> LACKING = Set.of(
            DialectTrait.FOLDS_TO_LOWER_CASE,
            DialectTrait.ESCAPE_STRINGS_BY_SETTING,
            DialectTrait.IMPLICIT_SEQUENCES,
            DialectTrait.CONSTRAINTS_NAME_INDEXES);

    private static final List<DialectMark> MARKS = List.of(
            sure("begin_proc", at -> at.follows(Token.AS) || at.follows(Token.IS)),
            sure("end_proc", at -> at.follows(Token.SEMICOLON) || at.follows(Token.END)),
            sure("sameas", at -> at.precedes(Token.WORD) && at.isOutsideParentheses()),
            surePhrases(
                    "language nzplsql",
                    "distribute on",
                    "organize on",
                    "groom table",
                    "generate statistics",
                    "generate express statistics",
                    "returns reftable ("),
            sure("dataobject", at -> at.follows(Token.OPEN_PAREN) && at.precedes(Token.OPEN_PAREN)),
            likelyPhrases("set catalog"),
            sureWords("""
                    _v_table _v_view _v_dual _v_dual_dslice _v_relation_column _v_procedure _v_database _v_user _v_object_data
                    _v_objects _v_sequence _v_synonym _v_session _v_table_storage_stat _v_qryhist _v_sys_columns"""),
            extensions("nzsql"),
            borrowedFrom(PostgresSyntax.DIALECT),
            // The header of a procedure looks like one of PL/SQL, and its variables may have that language's types.
            borrowed(Token.AS, Token.IS),
            borrowedWords("byteint nvarchar nvl varchar2 sysdate rownum external distribute organize set"));

    private static final Map<BuiltInKind, String> BUILT_IN_NAMES = Map.of(
            BuiltInKind.SYSTEM_SCHEMA, "definition_schema",
            BuiltInKind.UNQUALIFIED_OBJECT, "_(?:v|t|vt)_.+",
            BuiltInKind.SUPPLIED_DATABASE, "nza nzm nzr inza");

    static final SqlDialect DIALECT =
            PostgresSyntax.DIALECT.relative("Netezza SQL", ADDED, LACKING, MARKS, BUILT_IN_NAMES);

    private NetezzaSyntax() {}
}
