package io.waveplan.database.bigquery;

import static io.waveplan.sql.lexer.DialectTrait.BACKSLASH_ESCAPES;
import static io.waveplan.sql.lexer.DialectTrait.BACKSLASH_ESCAPES_IN_NAMES;
import static io.waveplan.sql.lexer.DialectTrait.BACKTICK_NAMES;
import static io.waveplan.sql.lexer.DialectTrait.DOUBLE_QUOTED_STRINGS;
import static io.waveplan.sql.lexer.DialectTrait.GLOBAL_TEMPORARY_ENDS_WITH_SESSION;
import static io.waveplan.sql.lexer.DialectTrait.HASH_COMMENTS;
import static io.waveplan.sql.lexer.DialectTrait.SCRIPTING_BLOCKS;
import static io.waveplan.sql.lexer.DialectTrait.TABLE_FUNCTIONS;
import static io.waveplan.sql.lexer.DialectTrait.TRIPLE_QUOTES;

import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.SqlDialect;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** BigQuery's SQL, as far as it takes to find a script's statements and what they create. */
public final class BigQuerySyntax {
    private static final Set<DialectTrait> TRAITS = Set.of(
            HASH_COMMENTS,
            BACKSLASH_ESCAPES,
            DOUBLE_QUOTED_STRINGS,
            TRIPLE_QUOTES,
            BACKTICK_NAMES,
            BACKSLASH_ESCAPES_IN_NAMES,
            SCRIPTING_BLOCKS,
            TABLE_FUNCTIONS,
            GLOBAL_TEMPORARY_ENDS_WITH_SESSION);

    public static final SqlDialect DIALECT = new SqlDialect("GoogleSQL", TRAITS, List.of(), Map.of());

    private BigQuerySyntax() {}
}
