package io.waveplan.intake.names;

import io.waveplan.estate.Exclusion;
import io.waveplan.estate.Name;
import java.util.Set;

/** The names that are no object of the estate, and aren't missing from it either. */
final class SystemNames {
    private static final Set<String> SCHEMAS = Set.of("sys", "information_schema", "pg_catalog", "dbc");
    private static final Set<String> OBJECTS = Set.of("dual", "inserted", "deleted");

    private SystemNames() {}

    /** Why an undeclared name is left out of the plan. */
    static Exclusion exclusionOf(Name name) {
        if (name.isTemporary()) {
            return Exclusion.TEMP_TABLE;
        }
        String simple = Spelling.key(name.simple());
        // PostgreSQL searches pg_catalog first, so its catalogs are mostly named without it.
        boolean builtIn = SCHEMAS.contains(Spelling.key(name.schema()))
                || OBJECTS.contains(simple)
                || (name.schema().isEmpty() && simple.startsWith("pg_"));
        return builtIn ? Exclusion.BUILT_IN : Exclusion.MISSING;
    }
}
