package io.waveplan.database.sqlserver;

import static io.waveplan.sql.lexer.DialectMark.likelyWords;
import static io.waveplan.sql.lexer.DialectMark.sure;
import static io.waveplan.sql.lexer.DialectMark.sureWords;
import static io.waveplan.sql.lexer.DialectTrait.ALTER_REDEFINES_ROUTINES;
import static io.waveplan.sql.lexer.DialectTrait.AT_SIGN_VARIABLES;
import static io.waveplan.sql.lexer.DialectTrait.BRACKETED_NAMES;
import static io.waveplan.sql.lexer.DialectTrait.CASE_INSENSITIVE_NAMES;
import static io.waveplan.sql.lexer.DialectTrait.FOREIGN_KEYS_ON_UNIQUE_INDEXES;
import static io.waveplan.sql.lexer.DialectTrait.GO_SEPARATOR;
import static io.waveplan.sql.lexer.DialectTrait.GRAPH_TABLES;
import static io.waveplan.sql.lexer.DialectTrait.HASH_IN_NAMES;
import static io.waveplan.sql.lexer.DialectTrait.IMPLICITLY_RECURSIVE_CTES;
import static io.waveplan.sql.lexer.DialectTrait.INDEX_NAMES_QUALIFIED_BY_TABLE;
import static io.waveplan.sql.lexer.DialectTrait.LANGUAGE_IS_SESSION_SETTING;
import static io.waveplan.sql.lexer.DialectTrait.MERGE_WITHOUT_INTO;
import static io.waveplan.sql.lexer.DialectTrait.NESTED_COMMENTS;
import static io.waveplan.sql.lexer.DialectTrait.OMITTED_SCHEMAS;
import static io.waveplan.sql.lexer.DialectTrait.OPTIONAL_SEMICOLONS;
import static io.waveplan.sql.lexer.DialectTrait.OUTPUT_INTO;
import static io.waveplan.sql.lexer.DialectTrait.PARTITION_SWITCHING;
import static io.waveplan.sql.lexer.DialectTrait.QUALIFIED_FUNCTION_CALLS;
import static io.waveplan.sql.lexer.DialectTrait.RESERVED_STATEMENT_KEYWORDS;
import static io.waveplan.sql.lexer.DialectTrait.ROUTINES_END_AT_SEPARATOR;
import static io.waveplan.sql.lexer.DialectTrait.SELECT_INTO_CREATES_TABLE;
import static io.waveplan.sql.lexer.DialectTrait.STATIC_METHOD_CALLS;
import static io.waveplan.sql.lexer.DialectTrait.TABLES_AS_ARGUMENTS;
import static io.waveplan.sql.lexer.DialectTrait.TRIGGER_EVENTS_AFTER_TABLE;
import static io.waveplan.sql.lexer.DialectTrait.UPDATABLE_CTES;
import static io.waveplan.sql.lexer.DialectTrait.UPDATE_STATISTICS;
import static io.waveplan.sql.lexer.DialectTrait.USE_STATEMENT;

import io.waveplan.sql.lexer.DialectMark;
import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.names.BuiltInKind;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** T-SQL. */
public final class SqlServerSyntax {
    private static final Set<DialectTrait> TRAITS = Set.of(
            NESTED_COMMENTS,
            BRACKETED_NAMES,
            HASH_IN_NAMES,
            CASE_INSENSITIVE_NAMES,
            OMITTED_SCHEMAS,
            USE_STATEMENT,
            AT_SIGN_VARIABLES,
            GO_SEPARATOR,
            OPTIONAL_SEMICOLONS,
            ROUTINES_END_AT_SEPARATOR,
            ALTER_REDEFINES_ROUTINES,
            GRAPH_TABLES,
            INDEX_NAMES_QUALIFIED_BY_TABLE,
            FOREIGN_KEYS_ON_UNIQUE_INDEXES,
            TRIGGER_EVENTS_AFTER_TABLE,
            LANGUAGE_IS_SESSION_SETTING,
            QUALIFIED_FUNCTION_CALLS,
            STATIC_METHOD_CALLS,
            RESERVED_STATEMENT_KEYWORDS,
            MERGE_WITHOUT_INTO,
            SELECT_INTO_CREATES_TABLE,
            OUTPUT_INTO,
            TABLES_AS_ARGUMENTS,
            IMPLICITLY_RECURSIVE_CTES,
            UPDATABLE_CTES,
            PARTITION_SWITCHING,
            UPDATE_STATISTICS);

    private static final List<DialectMark> MARKS = List.of(
            likelyWords("nvarchar clustered getdate nolock proc"),
            sureWords(
                    "datetime2 uniqueidentifier nonclustered nocount ansi_nulls quoted_identifier sp_executesql raiserror"),
            sure(Token.SEPARATOR, anywhere -> true),
            // At the start of a line, "@name" may be a client's command to run a file.
            sure(
                    Token.VARIABLE,
                    at -> Character.isLetter(at.lexer().charAt(1)) && (at.isInRoutineHeader() || !at.isFirstOnLine())),
            sure(Token.QUOTED, at -> at.startsWith('[')),
            sure(Token.USE, at -> at.isFirstOnLine() && at.isOutsideParentheses()));

    private static final Map<BuiltInKind, String> BUILT_IN_NAMES = Map.ofEntries(
            Map.entry(BuiltInKind.SYSTEM_SCHEMA, "sys"),
            Map.entry(BuiltInKind.GLOBAL_OBJECT, "sp_executesql sysobjects syscolumns sysindexes"),
            Map.entry(BuiltInKind.UNQUALIFIED_OBJECT, "inserted deleted"),
            Map.entry(BuiltInKind.SUPPLIED_DATABASE, "msdb"),
            Map.entry(BuiltInKind.SUPPLIED_OBJECT, """
                    xp_.+ spt_values fn_(?:varbintohex(?:str|substring)|sqlvarbasetostr)
                    sp_(?:rename|help\\w*|who2?|configure|recompile|spaceused|(?:get|release)applock)
                    sp_(?:(?:add|update|drop)extendedproperty|xml_\\w+|oa(?:create|method|destroy|[gs]etproperty|geterrorinfo))
                    sp_(?:msforeach\\w+|send_dbmail|set_session_context|refresh(?:view|sqlmodule)|updatestats)
                    sp_(?:(?:add|drop)(?:role|srvrole)member|trace_\\w+|cdc_\\w+|query_store_\\w+)
                    sp_(?:(?:add|drop)(?:linkedserver|linkedsrvlogin|server|login|user|role|type|message))
                    sp_(?:serveroption|testlinkedserver|(?:un)?bind(?:efault|rule)|change(?:db|object)owner)
                    sp_(?:(?:grant|revoke)(?:dbaccess|login)|(?:table|db|proc)option|(?:at|de)tach_db|renamedb)
                    sp_(?:sequence_get_range|settriggerorder|describe_first_result_set|execute_external_script|execute_remote)
                    sp_(?:fulltext_\\w+|readerrorlog|cycle_errorlog|autostats|createstats|depends|lock|tables|columns|[pf]keys)
                    sys(?:comments|databases|processes|types|users|logins|files|depends|foreignkeys|constraints|servers)
                    sys(?:altfiles|indexkeys|filegroups|references|members|messages|permissions|protects|configures)
                    sys(?:curconfigs|lockinfo|cacheobjects|perfinfo)"""));

    public static final SqlDialect DIALECT = new SqlDialect("T-SQL", TRAITS, MARKS, BUILT_IN_NAMES);

    private SqlServerSyntax() {}
}
