package io.waveplan.sql.lexer;

/**
 * One way in which dialects differ. The lexer and the parsers ask a {@link SqlDialect} for a trait, and never which
 * dialect it is.
 */
public enum DialectTrait {
    // Comments.

    /** A block comment may hold another. */
    NESTED_COMMENTS,
    /** {@code //} starts a comment. */
    DOUBLE_SLASH_COMMENTS,
    /** {@code #} starts a comment. */
    HASH_COMMENTS,
    /** The text of a comment that starts with {@code /*!50001} is run. */
    VERSIONED_COMMENTS,
    /** {@code a--1} is a subtraction. */
    DOUBLE_MINUS_OPERATOR,

    // Strings.

    /** {@code 'it\'s'}. */
    BACKSLASH_ESCAPES,
    /** {@code E'it\'s'}, which goes on in a string that starts the next line. */
    ESCAPE_STRINGS,
    /** {@code SET standard_conforming_strings = off} makes every string such a one. */
    ESCAPE_STRINGS_BY_SETTING,
    /** {@code "text"} is a string, and no name. */
    DOUBLE_QUOTED_STRINGS,
    /** {@code SET sql_mode} may make it a name, and a backslash an ordinary character. */
    SQL_MODES,
    /** A setting makes it a name, which shows where one stands that can be no string. */
    QUOTED_NAMES_BY_SETTING,
    /** {@code '''it's'''}. */
    TRIPLE_QUOTES,
    /** {@code $$it's$$}. */
    DOLLAR_QUOTES,
    /** {@code $tag$it's$tag$}. */
    TAGGED_DOLLAR_QUOTES,

    /** {@code r'C:\'}, in which a backslash escapes nothing. */
    RAW_STRINGS,
    // Names.
    /** {@code @} is a letter. */
    AT_SIGN_IN_NAMES,
    /** Blanks at the end of a quoted name don't count: {@code "HR      "} is {@code HR}. */
    PADDED_NAMES,
    /** A table may be called {@code order} or {@code references}, and a procedure {@code update}. */
    KEYWORDS_AS_NAMES,
    /** Every table in the schema {@code SESSION} is temporary. */
    SESSION_SCHEMA,
    /** {@code delta.`/data/orders`} is a folder, which needs no CREATE. */
    PATHS_AS_TABLES,
    /** {@code SET SCHEMA}, {@code SET PATH} for routines and types, and {@code CONNECT TO}. */
    SPECIAL_REGISTERS,
    /** {@code SET x=a/*b}, {@code ADD JAR} and {@code dfs} take text without quotes, and {@code ${x}} is what SET gave. */
    UNQUOTED_COMMANDS,

    /** {@code [order lines]}. */
    BRACKETED_NAMES,
    /** {@code `order lines`}. */
    BACKTICK_NAMES,
    /** {@code 2fa_codes}. */
    NAMES_START_WITH_DIGITS,
    /** {@code exec}, {@code print} and other verbs of T-SQL, PL/SQL and PL/pgSQL are ordinary names. */
    FEW_RESERVED_WORDS,
    /** A backslash escapes within a quoted name too. */
    BACKSLASH_ESCAPES_IN_NAMES,
    /** {@code #} is a letter. */
    HASH_IN_NAMES,
    /** Letter case tells no names apart, even in quotes. */
    CASE_INSENSITIVE_NAMES,
    /** {@code EMP} means {@code "emp"}. */
    FOLDS_TO_LOWER_CASE,
    /** {@code emp} means {@code "EMP"}. */
    FOLDS_TO_UPPER_CASE,
    /** {@code shop..orders}. */
    OMITTED_SCHEMAS,
    /** The tables of a {@code CREATE EXTERNAL SCHEMA} are those of a catalog elsewhere, and need no CREATE. */
    EXTERNAL_SCHEMAS,
    /** A partitioned table brings a table for each partition, such as {@code sales_1_prt_jan}. */
    NUMBERED_PARTITION_TABLES,
    /** {@code orders@remote}. */
    DATABASE_LINKS,
    /** A database qualifies names as a schema does elsewhere. */
    DATABASES_ARE_SCHEMAS,
    /** A schema is a user, so what a script creates without one may be used with one. */
    SCHEMAS_ARE_USERS,
    /** {@code USE shop} chooses the database of the statements that follow. */
    USE_STATEMENT,
    /** {@code SET CATALOG shop} does, and {@code SET SCHEMA sales} chooses their schema. */
    SET_CATALOG,
    /** {@code USE SCHEMA sales}, {@code USE shop.sales}, and {@code USE ROLE loader}, which chooses no place. */
    USE_NAMES_KIND,
    /** A new database or schema becomes the one of the statements that follow. */
    CREATE_CHANGES_SCOPE,
    /** The client's settings choose the database, so what a script creates without one may be used with one. */
    DATABASE_CHOSEN_BY_CLIENT,
    /** A short name in a view or routine is looked for in that object's schema, whichever the session has. */
    NAMES_RESOLVE_IN_OWN_SCHEMA,
    /** {@code SET @@dataset_id = 'sales'}. */
    DATASET_VARIABLES,
    /** {@code `shop.sales.orders`} has three parts. */
    PATHS_IN_BACKTICKS,
    /** {@code my-project.sales.orders}. */
    HYPHENATED_NAMES,
    /** {@code `sales.orders_*`} is every table whose name starts so. */
    WILDCARD_TABLES,
    /** {@code IDENTIFIER('sales.orders')} and {@code IDENTIFIER($name)} stand where a name can. */
    IDENTIFIER_CLAUSE,
    /** The words of {@code payload:order.from} are no keywords. */
    COLON_PATHS,
    /** A routine may have a {@code SET search_path} of its own. */
    ROUTINE_SEARCH_PATHS,

    // Variables, and what a client program fills in or runs itself.

    /** {@code @total} is a variable, and nothing else is. */
    AT_SIGN_VARIABLES,
    /** {@code @extschema@.orders}. */
    AT_SIGN_PLACEHOLDERS,
    /** {@code &owner..orders}. */
    AMPERSAND_PLACEHOLDERS,
    /** {@code [sales_db].orders}, in a template. */
    BRACKETED_PLACEHOLDERS,
    /** {@code :schema.orders}. */
    COLON_PLACEHOLDERS,
    /** {@code &db.orders}, {@code &{db}.orders}, {@code <% db %>.orders} and {@code <db>.orders}. */
    CLIENT_PLACEHOLDERS,
    /** {@code @project.@dataset.orders}, in a template. */
    PARAMETERS_IN_NAMES,
    /** A line such as {@code .LOGON} is for the client, even after a semicolon within a routine. */
    DOT_COMMANDS,
    /** A line such as {@code PROMPT} or {@code SPOOL} is for the client. */
    SQL_PLUS_COMMANDS,

    // Where a statement ends.

    /** {@code GO} on a line of its own ends a batch. */
    GO_SEPARATOR,
    /** A slash on a line of its own ends a batch. */
    SLASH_SEPARATOR,
    /** {@code DELIMITER //} chooses what ends a batch, and {@code SOURCE file} ends with its line. */
    DELIMITER_COMMAND,
    /** A dump writes the bytes of binary columns as they are. */
    BINARY_ROWS,
    /** A routine's body is any one statement, such as a query, a block or an IF. */
    ANY_STATEMENT_AS_BODY,
    /** A statement ends where the next starts. */
    OPTIONAL_SEMICOLONS,
    /** A routine takes the rest of its batch. */
    ROUTINES_END_AT_SEPARATOR,
    /** {@code ALTER PROCEDURE} gives the whole routine again. */
    ALTER_REDEFINES_ROUTINES,
    /** A routine holds no CREATE, ALTER, DROP or GRANT, so one of these starts the next statement. */
    NO_DDL_IN_ROUTINES,
    /** {@code WITH FUNCTION f … END; SELECT …}. */
    ROUTINES_IN_WITH_CLAUSE,
    /** The only body outside quotes is {@code BEGIN ATOMIC … END}. */
    ATOMIC_BODIES,
    /** {@code BEGIN_PROC … END_PROC} quotes a body, in which {@code EXECUTE p(1)} is a call. */
    BEGIN_PROC_BODIES,
    /** {@code BEGIN … END} may stand outside quotes, and may nest. */
    SCRIPTING_BLOCKS,
    /** {@code DECLARE a int; b int; BEGIN … END} is one statement. */
    DECLARE_BEFORE_BLOCK,

    /** A symbol such as {@code @} ends a statement at the end of a line, and {@code --#SET TERMINATOR} chooses it. */
    LINE_END_TERMINATORS,
    /** {@code -- COMMAND ----------} ends a cell, and {@code -- MAGIC %sql} starts one that is saved as comments. */
    NOTEBOOK_CELLS,
    // Definitions.
    /** Aliases, nicknames, modules, global variables, masks and permissions are objects, and {@code FINAL TABLE (…)} is a table. */
    ALIASES_AND_MODULES,
    /** A catalog is a database, and {@code '/Volumes/shop/raw/files'} names a volume. */
    CATALOGS_AND_VOLUMES,
    /** Streaming and live tables, which name each other as {@code STREAM(LIVE.orders)}. */
    PIPELINE_TABLES,
    /** {@code CREATE FUNCTION f AS 'com.example.F'}. Such functions and macros have to be moved even if they are temporary. */
    FUNCTIONS_ARE_CLASSES,

    /** {@code CREATE TABLE FUNCTION}. */
    TABLE_FUNCTIONS,
    /** Stages, file formats, pipes, streams, tasks and alerts are objects, and {@code @landing/2024} names a stage. */
    STAGES_AND_STREAMS,
    /** Tags, and policies that exist apart from the tables that use them, are objects. */
    TAGS_AND_SHARED_POLICIES,
    /** {@code CREATE DYNAMIC TABLE}, and the other kinds of table and view that only cloud warehouses have. */
    CLOUD_TABLES,
    /** {@code CREATE ROW ACCESS POLICY p ON orders}. */
    ROW_ACCESS_POLICIES_ON_TABLES,
    /** {@code CREATE MODEL m}, and {@code ML.PREDICT(MODEL m, …)}. */
    MODELS,
    /** {@code VARIANT}, {@code OBJECT}, {@code GEOGRAPHY} and the like are built in. */
    SEMI_STRUCTURED_TYPES,
    /** Functions of one name differ by their parameter types. */
    OVERLOADED_FUNCTIONS,
    /** Procedures of one name differ by their parameter types. */
    OVERLOADED_PROCEDURES,
    /** A {@code GLOBAL TEMPORARY} table ends with its session. Elsewhere only its rows do. */
    GLOBAL_TEMPORARY_ENDS_WITH_SESSION,
    /** {@code CREATE TABLE likes AS EDGE}, where the word after AS is no table to copy. */
    GRAPH_TABLES,
    /** {@code CREATE READABLE EXTERNAL WEB TABLE t (…) EXECUTE 'command'}. */
    WEB_TABLES,
    /** {@code EXTERNAL '/tmp/orders.csv'} is a table for one statement, and {@code SAMEAS orders} gives one its columns. */
    TRANSIENT_EXTERNAL_TABLES,
    /** {@code CREATE INDEX i ON CLUSTER c}. */
    CLUSTER_INDEXES,
    /** {@code CREATE EVENT e ON SCHEDULE … DO …}. */
    SCHEDULED_EVENTS,
    /** Every type is built in. */
    NO_USER_TYPES,
    /** An index's or trigger's name is unique in its schema. Elsewhere it is only within its table. */
    SCHEMA_WIDE_INDEX_NAMES,
    /** {@code DROP INDEX orders.ix}. */
    INDEX_NAMES_QUALIFIED_BY_TABLE,
    /** A primary key or unique constraint brings an index of its name. */
    CONSTRAINTS_NAME_INDEXES,
    /** A serial or identity column brings a sequence, such as {@code orders_id_seq}. */
    IMPLICIT_SEQUENCES,
    /** {@code CREATE POLICY}, {@code CREATE RULE} and {@code CREATE STATISTICS} make objects that need a table. */
    POLICIES_RULES_AND_STATISTICS,
    /** An object's comments, and the settings that name it in an ALTER of its table, are part of its definition. */
    SETTINGS_IN_DEFINITIONS,
    /** A foreign key may rest on a unique index that belongs to no constraint. */
    FOREIGN_KEYS_ON_UNIQUE_INDEXES,
    /** {@code ALTER TYPE} is maintenance, and no part of the type's definition. */
    ALTER_TYPE_IS_MAINTENANCE,
    /** {@code CREATE TRIGGER g ON orders AFTER INSERT AS …}. */
    TRIGGER_EVENTS_AFTER_TABLE,
    /** {@code LANGUAGE} is a setting of the session, and never says what a routine is written in. */
    LANGUAGE_IS_SESSION_SETTING,

    // Routines and calls.

    /** {@code a.b} may be a member of a package, unless a local name hides that. */
    PACKAGES,
    /** {@code FUNCTION f RETURN t IS …}, followed by declarations, which may be of routines and cursors. */
    DECLARATIVE_PARTS,
    /** A routine is called by its name alone: without CALL and, if it takes no arguments, without parentheses. */
    BARE_CALLS,
    /** {@code CALL p(1)}. */
    CALL_STATEMENT,
    /** A procedure in JavaScript, Python, Java or Scala runs the SQL in its strings. */
    SQL_IN_FOREIGN_BODIES,
    /** {@code NEXTVAL(s)}, without quotes. */
    SEQUENCE_FUNCTIONS,
    /** A function of the user's is always called with its schema. */
    QUALIFIED_FUNCTION_CALLS,
    /** {@code point::Parse(…)} has the type on the left. Elsewhere {@code ::} is a cast. */
    STATIC_METHOD_CALLS,
    /** {@code EXECUTE q} runs the text in a variable. Elsewhere it calls a routine. */
    EXECUTE_RUNS_STRING,
    /** {@code OPEN c FOR q} runs the text in a variable. */
    OPEN_FOR_STRING,
    /** {@code PERFORM f() FROM orders}. */
    PERFORM_STATEMENT,
    /** {@code RETURN count(*) FROM orders}. */
    EXPRESSIONS_ARE_QUERIES,

    // Queries and commands.
    /** {@code FROM orders INSERT … SELECT … INSERT … SELECT …}, with {@code LATERAL VIEW} and {@code SORT BY}. */
    FROM_FIRST_QUERIES,
    /** {@code WITH recent (SELECT …)}. */
    CTES_WITHOUT_AS,

    /** No word that starts a statement can be a column. */
    RESERVED_STATEMENT_KEYWORDS,
    /** {@code SEL}, {@code INS}, {@code UPD}, {@code DEL}, {@code CT}, {@code CV} and {@code CM}. */
    ABBREVIATED_KEYWORDS,
    /** Statements of any kind may stand in parentheses, as in a macro. */
    PARENTHESIZED_STATEMENTS,
    /** INSERT always has its INTO, DELETE its FROM, and UPDATE its SET right after the table. */
    STANDARD_DML_CLAUSES,
    /** {@code MERGE orders USING …}. */
    MERGE_WITHOUT_INTO,
    /** {@code UPDATE a, b SET …}, and {@code DELETE a, b FROM …}. */
    JOINS_IN_UPDATE,
    /** {@code SELECT … INTO t} creates a table. Elsewhere it fills variables. */
    SELECT_INTO_CREATES_TABLE,
    /** It does so only outside routines and blocks. */
    SELECT_INTO_CREATES_TABLE_IN_SCRIPTS,
    /** {@code DELETE … OUTPUT deleted.id INTO log}. */
    OUTPUT_INTO,
    /** {@code TABLE orders} is a query. */
    TABLE_QUERIES,
    /** {@code FROM baskets b, b.lines l} goes through an array in a column. */
    ARRAY_PATHS_IN_FROM,
    /** {@code UNLOAD ('SELECT …') TO …}, and {@code ALTER TABLE orders APPEND FROM staged}. */
    UNLOAD_STATEMENT,
    /** {@code CONTAINSTABLE(orders, …)}. */
    TABLES_AS_ARGUMENTS,
    /** A common table expression can name itself without {@code RECURSIVE}. */
    IMPLICITLY_RECURSIVE_CTES,
    /** A change to a common table expression changes its table. */
    UPDATABLE_CTES,
    /** {@code ABORT 'why' FROM orders WHERE …}. */
    ABORT_STATEMENT,
    /** {@code COPY orders FROM …}. */
    COPY_STATEMENT,
    /** {@code COPY INTO orders FROM …}. */
    COPY_INTO,
    /** {@code ids.NEXTVAL}, in a dialect without packages. */
    SEQUENCE_PSEUDOCOLUMNS,
    /** {@code TRUNCATE orders}. */
    TRUNCATE_WITHOUT_TABLE,
    /** {@code LOCKING orders FOR ACCESS}. */
    LOCKING_MODIFIER,
    /** {@code ALTER TABLE staged SWITCH TO orders}. */
    PARTITION_SWITCHING,
    /** {@code UPDATE STATISTICS orders}. */
    UPDATE_STATISTICS
}
