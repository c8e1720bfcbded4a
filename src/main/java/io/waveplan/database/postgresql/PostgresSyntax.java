package io.waveplan.database.postgresql;

import static io.waveplan.sql.lexer.DialectMark.conclusive;
import static io.waveplan.sql.lexer.DialectMark.likelyWords;
import static io.waveplan.sql.lexer.DialectMark.sure;
import static io.waveplan.sql.lexer.DialectMark.sureWords;
import static io.waveplan.sql.lexer.DialectTrait.ATOMIC_BODIES;
import static io.waveplan.sql.lexer.DialectTrait.AT_SIGN_PLACEHOLDERS;
import static io.waveplan.sql.lexer.DialectTrait.CALL_STATEMENT;
import static io.waveplan.sql.lexer.DialectTrait.COLON_PLACEHOLDERS;
import static io.waveplan.sql.lexer.DialectTrait.CONSTRAINTS_NAME_INDEXES;
import static io.waveplan.sql.lexer.DialectTrait.COPY_STATEMENT;
import static io.waveplan.sql.lexer.DialectTrait.DOLLAR_QUOTES;
import static io.waveplan.sql.lexer.DialectTrait.ESCAPE_STRINGS;
import static io.waveplan.sql.lexer.DialectTrait.EXECUTE_RUNS_STRING;
import static io.waveplan.sql.lexer.DialectTrait.EXPRESSIONS_ARE_QUERIES;
import static io.waveplan.sql.lexer.DialectTrait.FOLDS_TO_LOWER_CASE;
import static io.waveplan.sql.lexer.DialectTrait.FOREIGN_KEYS_ON_UNIQUE_INDEXES;
import static io.waveplan.sql.lexer.DialectTrait.GLOBAL_TEMPORARY_ENDS_WITH_SESSION;
import static io.waveplan.sql.lexer.DialectTrait.IMPLICIT_SEQUENCES;
import static io.waveplan.sql.lexer.DialectTrait.NESTED_COMMENTS;
import static io.waveplan.sql.lexer.DialectTrait.OVERLOADED_FUNCTIONS;
import static io.waveplan.sql.lexer.DialectTrait.OVERLOADED_PROCEDURES;
import static io.waveplan.sql.lexer.DialectTrait.PERFORM_STATEMENT;
import static io.waveplan.sql.lexer.DialectTrait.ROUTINE_SEARCH_PATHS;
import static io.waveplan.sql.lexer.DialectTrait.STANDARD_DML_CLAUSES;
import static io.waveplan.sql.lexer.DialectTrait.TABLE_QUERIES;
import static io.waveplan.sql.lexer.DialectTrait.TAGGED_DOLLAR_QUOTES;
import static io.waveplan.sql.lexer.DialectTrait.TRUNCATE_WITHOUT_TABLE;

import io.waveplan.sql.lexer.DialectMark;
import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.SqlDialect;
import io.waveplan.sql.lexer.Token;
import io.waveplan.sql.names.BuiltInKind;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** PostgreSQL's SQL and PL/pgSQL, in scripts for psql. */
public final class PostgresSyntax {
    private static final Set<DialectTrait> TRAITS = Set.of(
            NESTED_COMMENTS,
            ESCAPE_STRINGS,
            DOLLAR_QUOTES,
            TAGGED_DOLLAR_QUOTES,
            FOLDS_TO_LOWER_CASE,
            ROUTINE_SEARCH_PATHS,
            AT_SIGN_PLACEHOLDERS,
            COLON_PLACEHOLDERS,
            ATOMIC_BODIES,
            OVERLOADED_FUNCTIONS,
            OVERLOADED_PROCEDURES,
            GLOBAL_TEMPORARY_ENDS_WITH_SESSION,
            CONSTRAINTS_NAME_INDEXES,
            IMPLICIT_SEQUENCES,
            FOREIGN_KEYS_ON_UNIQUE_INDEXES,
            CALL_STATEMENT,
            EXECUTE_RUNS_STRING,
            PERFORM_STATEMENT,
            EXPRESSIONS_ARE_QUERIES,
            STANDARD_DML_CLAUSES,
            TABLE_QUERIES,
            COPY_STATEMENT,
            TRUNCATE_WITHOUT_TABLE);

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
            sure(Token.OTHER, at -> at.startsWith('\\') && at.skipClientCommand()),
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
