package io.waveplan.intake.scripts;

import io.waveplan.estate.Name;
import io.waveplan.estate.Unit;
import io.waveplan.intake.names.NameReference;
import io.waveplan.intake.names.ReferenceTable;
import io.waveplan.intake.scripts.ScriptReplay.ReplayedObject;
import io.waveplan.sql.names.Identifiers;
import io.waveplan.sql.references.ReferenceVerb;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.Strings;

/** Adds the needs that keep the scripts' order where a statement's effect depends on which indexes exist by then. */
final class IndexOrder {
    private static final Set<String> COPIED_BY_LIKE = Set.of("INDEX", "STATISTICS");

    private final List<ReplayedObject> objects;
    private final List<Unit> units;
    private final ReferenceTable references;
    private final Map<String, List<Integer>> byTable = new HashMap<>();

    IndexOrder(List<ReplayedObject> objects, List<Unit> units, ReferenceTable references) {
        this.objects = objects;
        this.units = units;
        this.references = references;
    }

    void addNeeds() {
        for (int number = 0; number < objects.size(); number++) {
            Name table = objects.get(number).created.table();
            if (table != null
                    && COPIED_BY_LIKE.contains(units.get(number).type().category())) {
                byTable.computeIfAbsent(Identifiers.key(table.simple()), first -> new ArrayList<>())
                        .add(number);
            }
        }
        for (int number = 0; number < objects.size() && !byTable.isEmpty(); number++) {
            int table = number;
            if (units.get(table).type().isTable()) {
                objects.get(table).forEachReference(other -> {
                    if (other.verb().equals(ReferenceVerb.PARTITION.word)) {
                        orderPartition(table, other.name());
                    } else if (other.verb().equals(ReferenceVerb.LIKE.word) && says(table, "including")) {
                        orderCopy(table, other.name());
                    }
                });
            }
        }
    }

    /** A partitioned table's index takes over those that its partitions have, and else makes others. */
    private void orderPartition(int partition, Name parent) {
        for (int part : on(units.get(partition).name())) {
            for (int whole : on(parent)) {
                if (precedes(part, whole) && !says(whole, " on only ")) {
                    addNeed(whole, part, ReferenceVerb.INDEX);
                }
            }
        }
    }

    /** LIKE … INCLUDING copies those that its model has. */
    private void orderCopy(int copy, Name model) {
        for (int index : on(model)) {
            if (precedes(index, copy)) {
                addNeed(copy, index, ReferenceVerb.LIKE);
            } else if (precedes(copy, index)) {
                addNeed(index, copy, ReferenceVerb.REFERENCE);
            }
        }
    }

    private List<Integer> on(Name table) {
        return byTable.getOrDefault(Identifiers.key(table.simple()), List.of());
    }

    private boolean says(int object, String words) {
        return Strings.CI.contains(
                objects.get(object).created.unit().definition().sql(), words);
    }

    private boolean precedes(int earlier, int later) {
        return objects.get(earlier).precedes(objects.get(later).file(), objects.get(later).step);
    }

    private void addNeed(int caller, int needed, ReferenceVerb verb) {
        references.add(
                caller,
                NameReference.of(units.get(needed).name(), units.get(needed).type()),
                verb.word);
    }
}
