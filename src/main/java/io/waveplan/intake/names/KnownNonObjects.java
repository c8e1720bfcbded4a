package io.waveplan.intake.names;

import io.waveplan.estate.Estate;
import io.waveplan.estate.Exclusion;
import io.waveplan.estate.Name;
import java.util.HashMap;
import java.util.Map;

/** The names that are no object, and aren't missing either, such as a table that one routine makes for another. */
public final class KnownNonObjects {
    private final Map<Name, Exclusion> reasons = new HashMap<>();

    public void addTemporary(String table) {
        reasons.put(key("", table), Exclusion.TEMP_TABLE);
    }

    /** Notes something that an extension or the system supplies, which may be named with or without its schema. */
    public void addSupplied(String schema, String name) {
        reasons.put(key(schema, name), Exclusion.BUILT_IN);
        reasons.putIfAbsent(key("", name), Exclusion.BUILT_IN);
    }

    /** The estate with these reasons in place of "missing". */
    public Estate applyTo(Estate estate) {
        return estate.withUnits(unit -> {
            Name name = unit.name();
            Exclusion reason =
                    unit.exclusion() == Exclusion.MISSING && name.database().isEmpty()
                            ? reasons.get(key(name.schema(), name.simple()))
                            : null;
            return reason == null ? unit : unit.excluded(reason);
        });
    }

    private static Name key(String schema, String name) {
        return Name.of("", Name.fold(schema), Name.fold(name));
    }
}
