package io.waveplan.database.bigquery;

import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.SqlDialect;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** BigQuery's SQL, as far as it takes to find a script's statements and what they create. */
public final class BigQuerySyntax {
    private static final Set<DialectTrait> TRAITS = Set.of(
            DialectTrait.HASH_COMMENTS,
            DialectTrait.BACKSLASH_ESCAPES,
            DialectTrait.DOUBLE_QUOTED_STRINGS,
            DialectTrait.TRIPLE_QUOTES,
            DialectTrait.BACKTICK_NAMES,
            DialectTrait.BACKSLASH_ESCAPES_IN_NAMES,
            DialectTrait.SCRIPTING_BLOCKS,
            DialectTrait.TABLE_FUNCTIONS,
            DialectTrait.GLOBAL_TEMPORARY_ENDS_WITH_SESSION);

    public static final SqlDialect DIALECT = new SqlDialect("GoogleSQL", TRAITS, List.of(), Map.of());

    private BigQuerySyntax() {}
}
