package io.waveplan.intake.names;

import io.waveplan.estate.Exclusion;
import io.waveplan.estate.Name;
import java.util.Set;

/** The names that are no object of the estate, and aren't missing from it either. */
final class SystemNames {
    private static final Set<String> SCHEMAS = Set.of("sys", "information_schema", "pg_catalog", "dbc");

    /** Built in only without a schema: {@code audit.deleted} is somebody's table. */
    private static final Set<String> TRIGGER_ROWS = Set.of("inserted", "deleted");

    /** Found in the default schema too, where Oracle has its public synonyms and SQL Server its old system names. */
    private static final Set<String> GLOBALS =
            Set.of("dual", "sp_executesql", "sysobjects", "syscolumns", "sysindexes");

    private SystemNames() {}

    /** Why an undeclared name is left out of the plan. */
    static Exclusion exclusionOf(Name name) {
        if (name.isTemporary()) {
            return Exclusion.TEMP_TABLE;
        }
        String simple = Spelling.key(name.simple());
        String schema = Spelling.key(name.schema());
        // PostgreSQL searches pg_catalog first, so its catalogs are mostly named without it.
        boolean builtIn = SCHEMAS.contains(schema)
                || (Resolver.DEFAULT_SCHEMAS.contains(schema) && GLOBALS.contains(simple))
                || (schema.isEmpty() && (TRIGGER_ROWS.contains(simple) || simple.startsWith("pg_")));
        return builtIn ? Exclusion.BUILT_IN : Exclusion.MISSING;
    }
}
