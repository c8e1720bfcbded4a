package io.waveplan.database.snowflake;

import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.SqlDialect;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Snowflake's SQL, as far as it takes to find a script's statements and what they create. */
public final class SnowflakeSyntax {
    private static final Set<DialectTrait> TRAITS = Set.of(
            DialectTrait.DOUBLE_SLASH_COMMENTS,
            DialectTrait.BACKSLASH_ESCAPES,
            DialectTrait.DOLLAR_QUOTES,
            DialectTrait.SCRIPTING_BLOCKS,
            DialectTrait.DECLARE_BEFORE_BLOCK,
            DialectTrait.GLOBAL_TEMPORARY_ENDS_WITH_SESSION);

    public static final SqlDialect DIALECT = new SqlDialect("Snowflake SQL", TRAITS, List.of(), Map.of());

    private SnowflakeSyntax() {}
}
