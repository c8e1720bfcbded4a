package io.waveplan.intake.names;

import io.waveplan.estate.Exclusion;
import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Relations;
import io.waveplan.estate.Unit;
import io.waveplan.sql.names.Identifiers;
import io.waveplan.sql.names.NameUsage;
import io.waveplan.sql.references.ReferenceVerb;
import io.waveplan.sql.statements.NameScope;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** The tables that only routines create, as they run. One that another object uses is a unit, though nothing deploys it. */
final class BuiltTables {
    private static final Relations BUILD = Relations.of(ReferenceVerb.BUILD.word);
    private static final Relations DYNAMIC_BUILD = Relations.of(Relations.dynamic(ReferenceVerb.BUILD.word));

    private BuiltTables() {}

    static boolean builds(Relations verbs) {
        return verbs.equals(BUILD) || verbs.equals(DYNAMIC_BUILD);
    }

    static void addTo(NameResolver resolver, List<ReferenceTable> tables) {
        for (ReferenceTable table : tables) {
            Map<String, Set<Integer>> buildersByName = new HashMap<>();
            Map<Name, NameReference> built = new TreeMap<>();
            for (int row = 0; row < table.size(); row++) {
                NameReference target = builds(table.relations(row)) && table.target(row) != ReferenceTable.NO_TARGET
                        ? table.mention(table.target(row))
                        : null;
                NameUsage usage = target == null ? null : target.usage();
                if (target != null && usage != null) {
                    int caller = table.caller(row);
                    Name builder = caller < 0
                            ? resolver.objects().get(~caller).name()
                            : table.mention(caller).name();
                    if (resolver.find(target, builder).isEmpty()) {
                        built.putIfAbsent(
                                new NameScope(builder.database(), usage.searchPath()).qualify(target.name()), target);
                        buildersByName
                                .computeIfAbsent(keyOf(target), first -> new HashSet<>())
                                .add(caller);
                    }
                }
            }
            Set<String> usedByOthers = built.isEmpty() ? Set.of() : usedByOthers(table, buildersByName);
            built.forEach((name, mention) -> {
                if (usedByOthers.contains(keyOf(mention))
                        && resolver.findSameName(name).isEmpty()) {
                    resolver.add(Unit.of("", name, ObjectType.TABLE).excluded(Exclusion.NOT_DEPLOYABLE));
                }
            });
        }
    }

    private static Set<String> usedByOthers(ReferenceTable table, Map<String, Set<Integer>> buildersByName) {
        List<String> keys = table.mentions().stream().map(BuiltTables::keyOf).toList();
        Set<String> used = new HashSet<>();
        for (int row = 0; row < table.size(); row++) {
            int target = table.target(row);
            Set<Integer> builders = target == ReferenceTable.NO_TARGET ? null : buildersByName.get(keys.get(target));
            if (builders != null && !builders.contains(table.caller(row))) {
                used.add(keys.get(target));
            }
        }
        return used;
    }

    private static String keyOf(NameReference mention) {
        return Identifiers.key(mention.name().simple());
    }
}
