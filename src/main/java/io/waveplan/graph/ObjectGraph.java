package io.waveplan.graph;

import io.waveplan.estate.Estate;
import io.waveplan.estate.Exclusion;
import io.waveplan.estate.Relations;
import io.waveplan.estate.Unit;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The planned objects of an estate, and the needs among them. Objects are numbered from 0 in the estate's order, and
 * an edge leads from an object to what it needs.
 */
public final class ObjectGraph {
    private final Estate estate;
    private final int[] unitOfObject;
    private final List<Unit> objects;
    private final Digraph needs;
    private final Digraph users;
    private final Digraph allNeeds;
    private final Components components;
    private final int[] missingCounts;

    public ObjectGraph(Estate estate) {
        this.estate = estate;
        this.unitOfObject = IntStream.range(0, estate.units().size())
                .filter(unit -> estate.unit(unit).isPlanned())
                .toArray();
        this.objects = Arrays.stream(unitOfObject).mapToObj(estate::unit).toList();
        this.missingCounts = new int[objects.size()];
        this.needs = statedNeeds();
        this.users = needs.reversed();

        Digraph implied = ContainerNeeds.of(objects);
        Digraph both = withImplied(implied, (object, container) -> true);
        Components loops = Components.of(both);
        // An implied need that lies on a loop is dropped, so the cycles are those of the stated needs alone.
        this.allNeeds = loops.count() == objects.size()
                ? both
                : withImplied(implied, (object, container) -> loops.containing(object) != loops.containing(container));
        this.components = allNeeds.edgeCount() == both.edgeCount() ? loops : Components.of(allNeeds);
    }

    public Estate estate() {
        return estate;
    }

    public int size() {
        return objects.size();
    }

    public Unit unit(int object) {
        return objects.get(object);
    }

    /** The needs that the input states. Every figure counts these alone. */
    public Digraph needs() {
        return needs;
    }

    /** The reverse of {@link #needs}. */
    public Digraph users() {
        return users;
    }

    /** Each object's stated needs, followed by its need for its schema or database. */
    public Digraph allNeeds() {
        return allNeeds;
    }

    /** The cycles and single objects, each after all that it needs. */
    public Components components() {
        return components;
    }

    public boolean isInCycle(int object) {
        return components.size(components.containing(object)) > 1;
    }

    /** How many of the units that the object needs are missing. */
    public int missingCount(int object) {
        return missingCounts[object];
    }

    public Relations relations(int object, int needed) {
        return estate.relations(unitOfObject[object], unitOfObject[needed]);
    }

    public BitSet where(Predicate<Unit> test) {
        BitSet found = new BitSet(size());
        for (int object = 0; object < size(); object++) {
            if (test.test(unit(object))) {
                found.set(object);
            }
        }
        return found;
    }

    /** For each component, the length of the longest chain of stated needs below it. A cycle is one step. */
    public int[] levels() {
        int[] levels = new int[components.count()];
        Digraph members = components.members();
        for (int at = 0; at < size(); at++) {
            int object = members.target(at);
            int component = components.containing(object);
            for (int edge = needs.firstEdge(object); edge < needs.endEdge(object); edge++) {
                int below = components.containing(needs.target(edge));
                if (below != component) {
                    levels[component] = Math.max(levels[component], levels[below] + 1);
                }
            }
        }
        return levels;
    }

    private Digraph statedNeeds() {
        int[] objectOfUnit = new int[estate.units().size()];
        for (int object = 0; object < size(); object++) {
            objectOfUnit[unitOfObject[object]] = object;
        }
        Digraph.Builder stated = new Digraph.Builder(size());
        for (int object = 0; object < size(); object++) {
            int unit = unitOfObject[object];
            for (int edge = estate.firstEdge(unit); edge < estate.endEdge(unit); edge++) {
                Exclusion exclusion = estate.exclusion(unit, edge);
                if (exclusion == null) {
                    stated.add(object, objectOfUnit[estate.target(edge)]);
                } else if (exclusion == Exclusion.MISSING) {
                    missingCounts[object]++;
                }
            }
        }
        return stated.build();
    }

    private Digraph withImplied(Digraph implied, EdgeFilter kept) {
        Digraph.Builder all = new Digraph.Builder(size());
        for (int object = 0; object < size(); object++) {
            for (int edge = needs.firstEdge(object); edge < needs.endEdge(object); edge++) {
                all.add(object, needs.target(edge));
            }
            for (int edge = implied.firstEdge(object); edge < implied.endEdge(object); edge++) {
                if (kept.test(object, implied.target(edge))) {
                    all.add(object, implied.target(edge));
                }
            }
        }
        return all.build();
    }

    @FunctionalInterface
    private interface EdgeFilter {
        boolean test(int from, int to);
    }
}
