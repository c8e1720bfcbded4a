package io.waveplan.database.postgresql;

import static io.waveplan.sql.lexer.DialectMark.conclusive;
import static io.waveplan.sql.lexer.DialectMark.extensions;
import static io.waveplan.sql.lexer.DialectMark.likelyWords;
import static io.waveplan.sql.lexer.DialectMark.sure;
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

/** PostgreSQL's SQL and PL/pgSQL, in scripts for psql. */
public final class PostgresSyntax {
    private static final Set<DialectTrait> TRAITS = Set.of(
            DialectTrait.NESTED_COMMENTS,
            DialectTrait.ESCAPE_STRINGS,
            DialectTrait.ESCAPE_STRINGS_BY_SETTING,
            DialectTrait.SELECT_INTO_CREATES_TABLE_IN_SCRIPTS,
            DialectTrait.DOLLAR_QUOTES,
            DialectTrait.TAGGED_DOLLAR_QUOTES,
            DialectTrait.FOLDS_TO_LOWER_CASE,
            DialectTrait.ROUTINE_SEARCH_PATHS,
            DialectTrait.AT_SIGN_PLACEHOLDERS,
            DialectTrait.COLON_PLACEHOLDERS,
            DialectTrait.ATOMIC_BODIES,
            DialectTrait.OVERLOADED_FUNCTIONS,
            DialectTrait.OVERLOADED_PROCEDURES,
            DialectTrait.GLOBAL_TEMPORARY_ENDS_WITH_SESSION,
            DialectTrait.CONSTRAINTS_NAME_INDEXES,
            DialectTrait.IMPLICIT_SEQUENCES,
            DialectTrait.POLICIES_RULES_AND_STATISTICS,
            DialectTrait.SETTINGS_IN_DEFINITIONS,
            DialectTrait.FOREIGN_KEYS_ON_UNIQUE_INDEXES,
            DialectTrait.CALL_STATEMENT,
            DialectTrait.EXECUTE_RUNS_STRING,
            DialectTrait.PERFORM_STATEMENT,
            DialectTrait.EXPRESSIONS_ARE_QUERIES,
            DialectTrait.STANDARD_DML_CLAUSES,
            DialectTrait.TABLE_QUERIES,
            DialectTrait.COPY_STATEMENT,
            DialectTrait.TRUNCATE_WITHOUT_TABLE);

    private static final List<DialectMark> MARKS = List.of(
            likelyWords("serial setof inherits unlogged citext ilike"),
            sureWords("""
                    plpgsql search_path pg_catalog regclass jsonb bytea timestamptz bigserial standard_conforming_strings
                    client_encoding"""),
            sure(Token.DOUBLE_COLON, at -> !at.precedes(Token.QUOTED)),
            sure(Token.ONLY, at -> at.follows(Token.TABLE)),
            sure(Token.STRING, at -> at.startsWith('$') || (at.isInRoutineHeader() && at.follows(Token.AS))),
            sure(Token.FUNCTION, at -> at.follows(Token.EXECUTE)),
            sure(Token.PROCEDURE, at -> at.follows(Token.EXECUTE)),
            sure("\\", MarkContext::skipClientCommand),
            extensions("pgsql psql"),
            // The rows of a COPY follow.
            conclusive(Token.STDIN, at -> at.follows(Token.FROM)));

    private static final Map<BuiltInKind, String> BUILT_IN_NAMES = Map.ofEntries(
            Map.entry(BuiltInKind.SYSTEM_SCHEMA, "pg_catalog"),
            Map.entry(
                    BuiltInKind.GLOBAL_OBJECT,
                    "tsvector_update_trigger tsvector_update_trigger_column suppress_redundant_updates_trigger"),
            // pg_catalog is searched first, so its tables are mostly named without it.
            Map.entry(BuiltInKind.UNQUALIFIED_OBJECT, "(?s)pg_.*"));

    public static final SqlDialect DIALECT = new SqlDialect("PostgreSQL", TRAITS, MARKS, BUILT_IN_NAMES);

    private PostgresSyntax() {}
}
