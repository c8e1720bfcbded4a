package io.waveplan.database.cloudera;

import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.SqlDialect;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The SQL of Hive and Impala, as far as it takes to find a script's statements and what they create. */
public final class HiveSyntax {
    private static final Set<DialectTrait> TRAITS = Set.of(
            DialectTrait.BACKSLASH_ESCAPES,
            DialectTrait.DOUBLE_QUOTED_STRINGS,
            DialectTrait.BACKTICK_NAMES,
            DialectTrait.GLOBAL_TEMPORARY_ENDS_WITH_SESSION);

    public static final SqlDialect DIALECT = new SqlDialect("HiveQL", TRAITS, List.of(), Map.of());

    private HiveSyntax() {}
}
