package io.waveplan.database.cloudera;

import static io.waveplan.sql.lexer.DialectTrait.BACKSLASH_ESCAPES;
import static io.waveplan.sql.lexer.DialectTrait.BACKTICK_NAMES;
import static io.waveplan.sql.lexer.DialectTrait.DOUBLE_QUOTED_STRINGS;
import static io.waveplan.sql.lexer.DialectTrait.GLOBAL_TEMPORARY_ENDS_WITH_SESSION;

import io.waveplan.sql.lexer.DialectTrait;
import io.waveplan.sql.lexer.SqlDialect;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The SQL of Hive and Impala, as far as it takes to find a script's statements and what they create. */
public final class HiveSyntax {
    private static final Set<DialectTrait> TRAITS =
            Set.of(BACKSLASH_ESCAPES, DOUBLE_QUOTED_STRINGS, BACKTICK_NAMES, GLOBAL_TEMPORARY_ENDS_WITH_SESSION);

    public static final SqlDialect DIALECT = new SqlDialect("HiveQL", TRAITS, List.of(), Map.of());

    private HiveSyntax() {}
}
