package io.waveplan.graph;

import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Unit;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The needs that no input states: an object's for its schema, and a schema's for its database. */
final class ContainerNeeds {
    private final List<Unit> objects;
    private final Map<ContainerName, IntList> containersByFoldedName = new HashMap<>();

    /** A database, or a schema with or without its database. */
    private record ContainerName(ObjectType type, String database, String schema) {
        static ContainerName of(Unit container) {
            Name name = container.name();
            return container.type().equals(ObjectType.DATABASE)
                    ? new ContainerName(ObjectType.DATABASE, name.simple(), "")
                    : new ContainerName(ObjectType.SCHEMA, name.database(), name.simple());
        }

        static ContainerName containing(Unit unit) {
            Name name = unit.name();
            return unit.type().equals(ObjectType.SCHEMA)
                    ? new ContainerName(ObjectType.DATABASE, name.database(), "")
                    : new ContainerName(ObjectType.SCHEMA, name.database(), name.schema());
        }

        ContainerName spelled(UnaryOperator<String> spelling) {
            return new ContainerName(type, spelling.apply(database), spelling.apply(schema));
        }
    }

    private ContainerNeeds(List<Unit> objects) {
        this.objects = objects;
        for (int object = 0; object < objects.size(); object++) {
            if (objects.get(object).type().isContainer()) {
                ContainerName name = ContainerName.of(objects.get(object)).spelled(Name::fold);
                containersByFoldedName
                        .computeIfAbsent(name, unused -> new IntArrayList())
                        .add(object);
            }
        }
    }

    /** A graph from each object to the container that holds it. */
    static Digraph of(List<Unit> objects) {
        ContainerNeeds needs = new ContainerNeeds(objects);
        Digraph.Builder implied = new Digraph.Builder(objects.size());
        Map<ContainerName, int[]> found = new HashMap<>();
        for (int object = 0; object < objects.size(); object++) {
            for (int container :
                    found.computeIfAbsent(ContainerName.containing(objects.get(object)), needs::containersNamed)) {
                implied.add(object, container);
            }
        }
        return implied.build();
    }

    /** Where containers differ only in letter case, the exact spelling decides; failing that, all are needed. */
    private int[] containersNamed(ContainerName name) {
        ContainerName folded = name.spelled(Name::fold);
        IntList matching = containersByFoldedName.getOrDefault(
                folded,
                containersByFoldedName.getOrDefault(new ContainerName(folded.type, "", folded.schema), IntList.of()));
        ContainerName exact = name.spelled(Name::unquote);
        int[] exactly = matching.intStream()
                .filter(container -> ContainerName.of(objects.get(container))
                        .spelled(Name::unquote)
                        .equals(exact))
                .toArray();
        return exactly.length > 0 ? exactly : matching.toIntArray();
    }
}
