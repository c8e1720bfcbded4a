package io.waveplan.database.db2;

import static io.waveplan.sql.lexer.DialectMark.borrowed;
import static io.waveplan.sql.lexer.DialectMark.borrowedWords;
import static io.waveplan.sql.lexer.DialectMark.extensions;
import static io.waveplan.sql.lexer.DialectMark.heading;
import static io.waveplan.sql.lexer.DialectMark.likelyWords;
import static io.waveplan.sql.lexer.DialectMark.sharedExtensions;
import static io.waveplan.sql.lexer.DialectMark.sure;
import static io.waveplan.sql.lexer.DialectMark.surePhrases;
import static io.waveplan.sql.lexer.DialectMark.sureWords;

import io.waveplan.sql.lexer.DialectMark;
import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.MarkContext;
import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.names.BuiltInKind;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Db2's SQL and SQL PL, in scripts for its command line processor or for the batch programs of z/OS. */
public final class Db2Syntax {
    private static final Set<DialectTrait> TRAITS = Set.of(
            DialectTrait.NESTED_COMMENTS,
            DialectTrait.HASH_IN_NAMES,
            DialectTrait.AT_SIGN_IN_NAMES,
            DialectTrait.PADDED_NAMES,
            DialectTrait.KEYWORDS_AS_NAMES,
            DialectTrait.FOLDS_TO_UPPER_CASE,
            DialectTrait.SCHEMAS_ARE_USERS,
            DialectTrait.SESSION_SCHEMA,
            DialectTrait.SPECIAL_REGISTERS,
            DialectTrait.AT_SIGN_PLACEHOLDERS,
            DialectTrait.AMPERSAND_PLACEHOLDERS,
            DialectTrait.LINE_END_TERMINATORS,
            DialectTrait.SLASH_SEPARATOR,
            DialectTrait.SCRIPTING_BLOCKS,
            DialectTrait.OVERLOADED_FUNCTIONS,
            DialectTrait.OVERLOADED_PROCEDURES,
            DialectTrait.SCHEMA_WIDE_INDEX_NAMES,
            DialectTrait.ALIASES_AND_MODULES,
            DialectTrait.CALL_STATEMENT,
            DialectTrait.SEQUENCE_PSEUDOCOLUMNS,
            DialectTrait.EXECUTE_RUNS_STRING,
            DialectTrait.IMPLICITLY_RECURSIVE_CTES,
            DialectTrait.TRUNCATE_WITHOUT_TABLE);

    /** PostgreSQL's SET SCHEMA takes only a string. */
    private static final Pattern SCHEMA_REGISTER = Pattern.compile("(?i)\\s++schema(?:\\s*+=|\\s++[\\w\"])");

    private static final List<DialectMark> MARKS = List.of(
            heading("DB2LOOK"),
            heading("#SET TERMINATOR"),
            likelyWords("vargraphic dbclob decfloat ccsid"),
            sureWords("""
                    sysibm syscat sysproc sysibmadm sysfun sysdummy1 qsys2 db2sql userspace1 bufferpool stogroup sqlid runstats
                    octets codeunits32"""),
            surePhrases(
                    "organize by",
                    "for bit data",
                    "current schema",
                    "current path",
                    "connect reset",
                    "data capture",
                    "data initially deferred",
                    "final table",
                    "external action",
                    "reverse scans",
                    "with ur",
                    "nextval for",
                    "no cascade before",
                    "declare global temporary"),
            sure("alias nickname module variable", Db2Syntax::isKind),
            sure("current", at -> at.follows(Token.DEFAULT) && at.lexer().isFollowedBy(List.of("timestamp"))),
            sure(Token.DEFAULT, at -> at.follows(Token.WITH) && !at.precedes(Token.WORD)),
            sure(Token.CONNECT, at -> at.isFirstOnLine() && startsStatement(at) && at.precedes(Token.TO)),
            sure(Token.SET, at -> startsStatement(at) && at.precedes(SCHEMA_REGISTER)),
            sure(Token.QUOTED, Db2Syntax::isWrittenByDb2look),
            sure(
                    "@",
                    at -> at.lexer().isAloneOnLine()
                            || (at.follows(Token.END) && at.lexer().charAt(1) <= ' ')),
            extensions("db2"),
            sharedExtensions("clp spsql"),
            borrowedWords("""
                    sqlexception volatile pctfree nvl sysdate dual rownum nocache nocycle dbms_output raise_application_error
                    serveroutput nvarchar distribute partitioned reads modifies deterministic handler declare leave signal /"""),
            borrowed(Token.CURRENT_SCHEMA, Token.ONLY, Token.VARIABLE));

    private static final Map<BuiltInKind, String> BUILT_IN_NAMES = Map.of(
            BuiltInKind.SYSTEM_SCHEMA,
            """
            sysibm syscat sysstat sysproc sysfun sysibmadm sysibminternal sysibmts systools syspublic syshadoop sqlj db2gse
            db2mq db2xml dsnaccel sysaccel qsys2""",
            BuiltInKind.GLOBAL_OBJECT,
            "dual",
            BuiltInKind.SUPPLIED_DATABASE,
            "sysibmadm",
            BuiltInKind.SUPPLIED_PACKAGE,
            "(?:dbms|utl)_.+ monreport",
            BuiltInKind.SUPPLIED_OBJECT,
            """
            sysdummy1 raise_application_error (?:admin|mon|wlm|snap|xsr|audit|automaint)_.+ reorgchk_.+ db2lk_.+
            sysinstall(?:objects|routines) rebind_routine_package set_routine_opts get_db(?:size_info|_config|m_config)""",
            BuiltInKind.COMMON_FUNCTION,
            "char date day days decimal digits hex integer locate month posstr timestamp value varchar varchar_format year");

    public static final SqlDialect DIALECT = new SqlDialect("Db2 SQL", TRAITS, MARKS, BUILT_IN_NAMES);

    private Db2Syntax() {}

    private static boolean isKind(MarkContext at) {
        return (at.follows(Token.CREATE) || at.follows(Token.REPLACE))
                && at.lexer().peek().isName();
    }

    private static boolean startsStatement(MarkContext at) {
        return at.follows(Token.SEMICOLON) || at.follows(Token.SEPARATOR) || at.follows(Token.AT_SIGN);
    }

    /** It pads a schema to eight characters. */
    private static boolean isWrittenByDb2look(MarkContext at) {
        return at.startsWith('"')
                && ((at.lexer().charAt(8) == ' '
                                && at.lexer().charAt(9) == '"'
                                && at.lexer().charAt(10) == '.')
                        || (at.follows(Token.IN) && at.lexer().text().equals("\"USERSPACE1\"")));
    }
}
