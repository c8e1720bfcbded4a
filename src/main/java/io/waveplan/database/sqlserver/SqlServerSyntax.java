package io.waveplan.database.sqlserver;

import static io.waveplan.sql.lexer.DialectMark.extensions;
import static io.waveplan.sql.lexer.DialectMark.likely;
import static io.waveplan.sql.lexer.DialectMark.likelyWords;
import static io.waveplan.sql.lexer.DialectMark.sure;
import static io.waveplan.sql.lexer.DialectMark.sureWords;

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
            DialectTrait.NESTED_COMMENTS,
            DialectTrait.BRACKETED_NAMES,
            DialectTrait.HASH_IN_NAMES,
            DialectTrait.CASE_INSENSITIVE_NAMES,
            DialectTrait.OMITTED_SCHEMAS,
            DialectTrait.USE_STATEMENT,
            DialectTrait.AT_SIGN_VARIABLES,
            DialectTrait.GO_SEPARATOR,
            DialectTrait.OPTIONAL_SEMICOLONS,
            DialectTrait.ROUTINES_END_AT_SEPARATOR,
            DialectTrait.ALTER_REDEFINES_ROUTINES,
            DialectTrait.GRAPH_TABLES,
            DialectTrait.INDEX_NAMES_QUALIFIED_BY_TABLE,
            DialectTrait.FOREIGN_KEYS_ON_UNIQUE_INDEXES,
            DialectTrait.TRIGGER_EVENTS_AFTER_TABLE,
            DialectTrait.LANGUAGE_IS_SESSION_SETTING,
            DialectTrait.QUALIFIED_FUNCTION_CALLS,
            DialectTrait.STATIC_METHOD_CALLS,
            DialectTrait.RESERVED_STATEMENT_KEYWORDS,
            DialectTrait.MERGE_WITHOUT_INTO,
            DialectTrait.SELECT_INTO_CREATES_TABLE,
            DialectTrait.OUTPUT_INTO,
            DialectTrait.TABLES_AS_ARGUMENTS,
            DialectTrait.IMPLICITLY_RECURSIVE_CTES,
            DialectTrait.UPDATABLE_CTES,
            DialectTrait.PARTITION_SWITCHING,
            DialectTrait.UPDATE_STATISTICS);

    private static final List<DialectMark> MARKS = List.of(
            likelyWords("nvarchar clustered getdate nolock proc"),
            sureWords(
                    "datetime2 uniqueidentifier nonclustered nocount ansi_nulls quoted_identifier sp_executesql raiserror"),
            sure(Token.SEPARATOR, anywhere -> true),
            // GO outweighs any one mark of another dialect, such as the :: of a static method.
            likely(Token.SEPARATOR, anywhere -> true),
            // At the start of a line, "@name" may be a client's command to run a file.
            sure(
                    Token.VARIABLE,
                    at -> Character.isLetter(at.lexer().charAt(1)) && (at.isInRoutineHeader() || !at.isFirstOnLine())),
            sure(Token.QUOTED, at -> at.startsWith('[')),
            extensions("tsql"));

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
