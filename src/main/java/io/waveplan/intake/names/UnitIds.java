package io.waveplan.intake.names;

import io.waveplan.estate.Unit;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Gives each unit without an id its name as written, and makes that distinct only where two would share it. */
final class UnitIds {
    private static final Comparator<Unit> ID_PRECEDENCE = Comparator.<Unit, Boolean>comparing(unit -> !unit.isPlanned())
            .thenComparing(unit -> unit.type().isBody())
            .thenComparing(Unit::name)
            .thenComparing(unit -> unit.type().category());

    private UnitIds() {}

    static String[] assign(List<Unit> units) {
        String[] ids = new String[units.size()];
        Object2IntOpenHashMap<String> owners = new Object2IntOpenHashMap<>(units.size());
        Comparator<Integer> claim = Comparator.<Integer, Boolean>comparing(
                        unit -> units.get(unit).id().isEmpty())
                .thenComparing(units::get, ID_PRECEDENCE);
        List<Integer> displaced = new ArrayList<>();
        for (int unit = 0; unit < ids.length; unit++) {
            String given = units.get(unit).id();
            ids[unit] = given.isEmpty() ? units.get(unit).name().canonicalOrQualified() : given;
            int holder = owners.getOrDefault(ids[unit], -1);
            boolean wins = holder < 0 || claim.compare(unit, holder) < 0;
            owners.put(ids[unit], wins ? unit : holder);
            if (holder >= 0) {
                displaced.add(wins ? holder : unit);
            }
        }
        displaced.sort(claim);
        for (int unit : displaced) {
            String typed = ids[unit] + "#" + units.get(unit).type().category();
            ids[unit] = typed;
            for (int number = 2; owners.containsKey(ids[unit]); number++) {
                ids[unit] = typed + "#" + number;
            }
            owners.put(ids[unit], unit);
        }
        return ids;
    }
}
