package io.waveplan.intake.names;

import io.waveplan.estate.Exclusion;
import io.waveplan.estate.Name;
import io.waveplan.sql.names.Identifiers;
import io.waveplan.sql.names.NameUsage;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** The names that are no object of the estate, and aren't missing from it either. */
final class SystemNames {
    private static final Set<String> SCHEMAS = Set.of(
            "sys",
            "information_schema",
            "pg_catalog",
            "dbc",
            "sys_calendar",
            "td_sysfnlib",
            "td_sysxml",
            "sqlj",
            "ctxsys",
            "mdsys");

    /** Built in only without a schema: {@code audit.deleted} is somebody's table. */
    private static final Set<String> TRIGGER_ROWS = Set.of("inserted", "deleted");

    /** Found in the default schema too, where Oracle has its public synonyms and SQL Server its old system names. */
    private static final Set<String> GLOBALS = Set.of(
            "dual",
            "sp_executesql",
            "sysobjects",
            "syscolumns",
            "sysindexes",
            "tsvector_update_trigger",
            "tsvector_update_trigger_column",
            "suppress_redundant_updates_trigger");

    private static final Pattern SUPPLIED_PACKAGE = Pattern.compile(
            "(?:dbms|utl|owa|sdo|htmldb|wwv_flow)_.+|apex_[a-z_]+|ctx_(?:ddl|doc|query|output|report|thes)|owa|htp|htf|wpg_docload");

    /** Oracle's packages and dictionary views, and SQL Server's procedures and old views. An estate may have namesakes. */
    private static final Pattern SUPPLIED = Pattern.compile(
            SUPPLIED_PACKAGE + "|xp_.+|g?v_?\\$.+|dba_.+|nls_\\w+_parameters|session_(?:roles|privs)|role_\\w+_privs"
                    + "|(?:all|user)_(?:objects|tables|views|source|errors|users|synonyms|sequences|triggers|indexes|constraints|procedures"
                    + "|arguments|dependencies|identifiers|types|segments|mviews|directories|nested_tables|db_links|jobs|queues|external_tables|lobs|tablespaces|policies|recyclebin|free_space"
                    + "|(?:queue|part|mview|java|tab|ind|cons|col|coll|type|sys|role|scheduler|plsql)_.+)"
                    + "|sp_(?:rename|help\\w*|who2?|configure|recompile|spaceused|(?:get|release)applock|(?:add|update|drop)extendedproperty"
                    + "|xml_\\w+|oa(?:create|method|destroy|[gs]etproperty|geterrorinfo)|msforeach\\w+|send_dbmail|set_session_context"
                    + "|refresh(?:view|sqlmodule)|updatestats|(?:add|drop)(?:role|srvrole)member|trace_\\w+|cdc_\\w+|query_store_\\w+"
                    + "|(?:add|drop)(?:linkedserver|linkedsrvlogin|server|login|user|role|type|message)|serveroption|testlinkedserver"
                    + "|(?:un)?bind(?:efault|rule)|change(?:db|object)owner|(?:grant|revoke)(?:dbaccess|login)|(?:table|db|proc)option"
                    + "|(?:at|de)tach_db|renamedb"
                    + "|sequence_get_range|settriggerorder|describe_first_result_set|execute_external_script|execute_remote"
                    + "|fulltext_\\w+|readerrorlog|cycle_errorlog|autostats|createstats|depends|lock|tables|columns|[pf]keys)"
                    + "|spt_values|fn_(?:varbintohex(?:str|substring)|sqlvarbasetostr)"
                    + "|sys(?:comments|databases|processes|types|users|logins|files|depends|foreignkeys|constraints|servers|altfiles"
                    + "|indexkeys|filegroups|references|members|messages|permissions|protects|configures|curconfigs|lockinfo|cacheobjects|perfinfo)");

    /** Called often and built in everywhere, so a function of that name in a schema off the search path isn't meant. */
    private static final Set<String> FUNCTIONS = Set.of(StringUtils.split("""
            abs age array_agg avg ceil coalesce concat count date_part date_trunc decode extract first floor format greatest instr
            lag last lead least left length log lower lpad ltrim max md5 min mod now nullif nvl position power random rank
            regexp_replace replace reverse right round row_number rpad rtrim sign split_part sqrt string_agg substr substring sum
            to_char to_date to_number to_timestamp translate trim trunc unnest upper"""));

    private SystemNames() {}

    /** Why an undeclared name is left out of the plan. */
    static Exclusion exclusionOf(Name name) {
        if (name.isTemporary()) {
            return Exclusion.TEMP_TABLE;
        }
        return isOfSystem(name) || isSupplied(name) ? Exclusion.BUILT_IN : Exclusion.MISSING;
    }

    /** Whether the database has the name at hand, so that no object in a distant schema is meant. */
    static boolean isAlwaysInScope(NameReference mention) {
        Name name = mention.name();
        NameUsage usage = mention.usage();
        boolean function = usage != null
                && !usage.certain()
                && name.schema().isEmpty()
                && FUNCTIONS.contains(Identifiers.key(name.simple()));
        return function || name.isTemporary() || isOfSystem(name);
    }

    private static boolean isOfSystem(Name name) {
        String simple = Identifiers.key(name.simple());
        String schema = Identifiers.key(name.schema());
        // PostgreSQL searches pg_catalog first, so its catalogs are mostly named without it.
        return SCHEMAS.contains(schema)
                || (NameResolver.DEFAULT_SCHEMAS.contains(schema) && GLOBALS.contains(simple))
                || (schema.isEmpty() && (TRIGGER_ROWS.contains(simple) || simple.startsWith("pg_")));
    }

    /** In {@code DBMS_OUTPUT.PUT_LINE} the package stands where a schema would, and its schema where a database would. */
    private static boolean isSupplied(Name name) {
        String schema = Identifiers.key(name.schema());
        String database = Identifiers.key(name.database());
        return database.equals("sys")
                || database.equals("msdb")
                || SUPPLIED_PACKAGE.matcher(schema).matches()
                || (NameResolver.DEFAULT_SCHEMAS.contains(schema)
                        && SUPPLIED.matcher(Identifiers.key(name.simple())).matches());
    }
}
