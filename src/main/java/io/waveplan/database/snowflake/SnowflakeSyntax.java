package io.waveplan.database.snowflake;

import static io.waveplan.sql.lexer.DialectTrait.BACKSLASH_ESCAPES;
import static io.waveplan.sql.lexer.DialectTrait.DECLARE_BEFORE_BLOCK;
import static io.waveplan.sql.lexer.DialectTrait.DOLLAR_QUOTES;
import static io.waveplan.sql.lexer.DialectTrait.DOUBLE_SLASH_COMMENTS;
import static io.waveplan.sql.lexer.DialectTrait.GLOBAL_TEMPORARY_ENDS_WITH_SESSION;
import static io.waveplan.sql.lexer.DialectTrait.SCRIPTING_BLOCKS;

import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.SqlDialect;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Snowflake's SQL, as far as it takes to find a script's statements and what they create. */
public final class SnowflakeSyntax {
    private static final Set<DialectTrait> TRAITS = Set.of(
            DOUBLE_SLASH_COMMENTS,
            BACKSLASH_ESCAPES,
            DOLLAR_QUOTES,
            SCRIPTING_BLOCKS,
            DECLARE_BEFORE_BLOCK,
            GLOBAL_TEMPORARY_ENDS_WITH_SESSION);

    public static final SqlDialect DIALECT = new SqlDialect("Snowflake SQL", TRAITS, List.of(), Map.of());

    private SnowflakeSyntax() {}
}
