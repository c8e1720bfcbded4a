package io.waveplan.database.oracle;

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
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Oracle's SQL and PL/SQL, in scripts for SQL*Plus. */
public final class OracleSyntax {
    private static final Set<DialectTrait> TRAITS = Set.of(
            DialectTrait.HASH_IN_NAMES,
            DialectTrait.FOLDS_TO_UPPER_CASE,
            DialectTrait.DATABASE_LINKS,
            DialectTrait.SCHEMAS_ARE_USERS,
            DialectTrait.AMPERSAND_PLACEHOLDERS,
            DialectTrait.SQL_PLUS_COMMANDS,
            DialectTrait.SLASH_SEPARATOR,
            DialectTrait.ROUTINES_END_AT_SEPARATOR,
            DialectTrait.NO_DDL_IN_ROUTINES,
            DialectTrait.ROUTINES_IN_WITH_CLAUSE,
            DialectTrait.CLUSTER_INDEXES,
            DialectTrait.SCHEMA_WIDE_INDEX_NAMES,
            DialectTrait.ALTER_TYPE_IS_MAINTENANCE,
            DialectTrait.PACKAGES,
            DialectTrait.DECLARATIVE_PARTS,
            DialectTrait.BARE_CALLS,
            DialectTrait.CALL_STATEMENT,
            DialectTrait.OPEN_FOR_STRING);

    private static final WordTable<Boolean> TRIGGER_ROWS = WordTable.setOf("new old");

    private static final List<DialectMark> MARKS = List.of(
            likelyWords(
                    "sysdate systimestamp authid pragma nocopy dual rownum nvl pctfree dbms_output sqlerror nocache nocycle"),
            sureWords("""
                    varchar2 nvarchar2 pls_integer binary_integer editionable noneditionable sys_refcursor
                    raise_application_error serveroutput"""),
            sure(Token.PROMPT, MarkContext::skipClientCommand),
            sure(Token.REM, MarkContext::skipClientCommand),
            sure(Token.PACKAGE, MarkContext::followsDefiningVerb),
            sure(Token.BODY, at -> at.follows(Token.TYPE) || at.follows(Token.PACKAGE)),
            sure(Token.OBJECT, at -> (at.follows(Token.AS) || at.follows(Token.IS)) && at.precedes(Token.OPEN_PAREN)),
            sure(Token.WITH, at -> at.follows(Token.AS) && at.precedes(Token.FUNCTION)),
            sure(Token.OF, at -> at.follows(Token.TABLE)),
            sure(Token.CURRENT_SCHEMA, at -> at.follows(Token.SET)),
            sure(Token.IS, MarkContext::endsRoutineHeader),
            sure(Token.RETURN, MarkContext::endsRoutineHeader),
            // No other dialect has both OR REPLACE and a body that follows AS without quotes.
            sure(Token.AS, at -> at.endsRoutineHeader() && at.isOrReplace()),
            sure(":", OracleSyntax::isTriggerRow),
            sure("/", OracleSyntax::isSeparator),
            extensions("plsql pks pkb pkh plb bdy tpb"),
            sharedExtensions("pls pck pkg spc tps"));

    private static final Map<BuiltInKind, String> BUILT_IN_NAMES = Map.ofEntries(
            Map.entry(BuiltInKind.SYSTEM_SCHEMA, "sys ctxsys mdsys"),
            Map.entry(BuiltInKind.GLOBAL_OBJECT, "dual"),
            // In SYS.DBMS_OUTPUT.PUT_LINE the schema stands where a database would.
            Map.entry(BuiltInKind.SUPPLIED_DATABASE, "sys"),
            Map.entry(BuiltInKind.SUPPLIED_PACKAGE, """
                    (?:dbms|utl|owa|sdo|htmldb|wwv_flow)_.+ apex_[a-z_]+ ctx_(?:ddl|doc|query|output|report|thes)
                    owa htp htf wpg_docload standard anytype anydata anydataset xmltype (?:http|db|xdb)?uritype urifactory
                    json_(?:element|object|array|scalar)_t json_key_list odciconst ora_mining_\\w+ ctx_(?:adm|cls|entity)"""),
            Map.entry(BuiltInKind.SUPPLIED_OBJECT, """
                    g?v_?\\$.+ dba_.+ nls_\\w+_parameters session_(?:roles|privs) role_\\w+_privs
                    (?:all|user)_(?:objects|tables|views|source|errors|users|synonyms|sequences|triggers|indexes|constraints)
                    (?:all|user)_(?:procedures|arguments|dependencies|identifiers|types|segments|mviews|directories|db_links)
                    (?:all|user)_(?:nested_tables|jobs|queues|external_tables|lobs|tablespaces|policies|recyclebin|free_space)
                    (?:all|user)_(?:queue|part|mview|java|tab|ind|cons|col|coll|type|sys|role|scheduler|plsql)_.+"""));

    public static final SqlDialect DIALECT = new SqlDialect("PL/SQL", TRAITS, MARKS, BUILT_IN_NAMES);

    private OracleSyntax() {}

    private static boolean isTriggerRow(MarkContext at) {
        return at.lexer().charAt(4) == '.' && at.lexer().isFollowedBy(TRIGGER_ROWS);
    }

    /** A slash on a line of its own may also divide. */
    private static boolean isSeparator(MarkContext at) {
        return at.lexer().isAloneOnLine()
                && (at.follows(Token.SEMICOLON) || at.precedes(Token.CREATE) || at.precedes(Token.END_OF_TEXT));
    }
}
