package io.waveplan.graph;

import io.waveplan.estate.Estate;
import io.waveplan.estate.Exclusion;
import io.waveplan.estate.Relations;
import io.waveplan.estate.Unit;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The planned objects of an estate, and the needs among them. Objects are numbered from 0 in the estate's order, and
 * an edge leads from an object to what it needs.
 */
public final class ObjectGraph {
    private final Estate estate;
    private final int[] unitOfObject;
    private final int[] objectOfUnit;
    private final List<Unit> objects;
    private final Digraph needs;
    private final Digraph dependents;
    private final Digraph allNeeds;
    private final Digraph indirectNeeds;
    private final StronglyConnectedComponents components;
    private final int[] missingCounts;

    public ObjectGraph(Estate given) {
        this.estate = OptionalNeeds.resolve(given);
        this.unitOfObject = IntStream.range(0, estate.units().size())
                .filter(unit -> estate.unit(unit).isPlanned())
                .toArray();
        this.objects = Arrays.stream(unitOfObject).mapToObj(estate::unit).toList();
        this.objectOfUnit = FlatArrays.filled(estate.units().size(), -1);
        for (int object = 0; object < unitOfObject.length; object++) {
            objectOfUnit[unitOfObject[object]] = object;
        }
        this.missingCounts = new int[objects.size()];
        this.needs = statedNeeds();
        this.dependents = needs.reversed();

        Digraph implied = ContainerNeeds.of(objects);
        Digraph both = withImplied(implied, (object, container) -> true);
        StronglyConnectedComponents withAllImplied = StronglyConnectedComponents.of(both);
        // An implied need that lies on a cycle is dropped, so the cycles are those of the stated needs alone.
        Digraph.EdgePredicate onNoCycle =
                (object, container) -> withAllImplied.componentOf(object) != withAllImplied.componentOf(container);
        Digraph direct = withAllImplied.count() == objects.size() ? both : withImplied(implied, onNoCycle);
        this.indirectNeeds = withoutCycles(
                IndirectNeeds.of(estate, objectOfUnit, size(), Set.of(Exclusion.EXCLUDED, Exclusion.MISSING)), direct);
        this.allNeeds = direct.plus(indirectNeeds);
        this.components = allNeeds == both ? withAllImplied : StronglyConnectedComponents.of(allNeeds);
    }

    private ObjectGraph(ObjectGraph graph, Digraph moreNeeds) {
        this.estate = graph.estate;
        this.unitOfObject = graph.unitOfObject;
        this.objectOfUnit = graph.objectOfUnit;
        this.objects = graph.objects;
        this.needs = graph.needs;
        this.dependents = graph.dependents;
        this.missingCounts = graph.missingCounts;
        this.indirectNeeds = graph.indirectNeeds;
        this.allNeeds = graph.allNeeds.plus(moreNeeds);
        this.components = StronglyConnectedComponents.of(allNeeds);
    }

    /**
     * This graph with the order that passes through what its input has out of scope. Objects keep their numbers and
     * levels, but components don't keep their numbers.
     *
     * @param allowed whether an object may be made to wait for another
     */
    public ObjectGraph withOrderThroughScope(Digraph.EdgePredicate allowed) {
        if (estate.units().stream().noneMatch(unit -> unit.exclusion() == Exclusion.OUT_OF_SCOPE)) {
            return this;
        }
        Digraph found = IndirectNeeds.of(
                estate, objectOfUnit, size(), Set.of(Exclusion.EXCLUDED, Exclusion.MISSING, Exclusion.OUT_OF_SCOPE));
        int[] sources = found.sources();
        Digraph more = withoutCycles(
                found.without(
                        FlatArrays.where(sources.length, edge -> !allowed.test(sources[edge], found.target(edge)))),
                allNeeds);
        return more.edgeCount() == 0 ? this : new ObjectGraph(this, more);
    }

    private static Digraph withoutCycles(Digraph optional, Digraph firm) {
        return optional.edgeCount() == 0 ? optional : optional.without(OptionalNeeds.refused(firm, optional));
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

    public String nameOf(int object) {
        return unit(object).name().qualified();
    }

    public List<Unit> objects() {
        return objects;
    }

    /** An object's number among all units of the estate. */
    public int unitOf(int object) {
        return unitOfObject[object];
    }

    /** A unit's number among the objects; -1 if it isn't planned. */
    public int objectOf(int unit) {
        return objectOfUnit[unit];
    }

    /** The needs that the input states. Every figure counts these alone. */
    public Digraph needs() {
        return needs;
    }

    /** The reverse of {@link #needs}. */
    public Digraph dependents() {
        return dependents;
    }

    /** Each object's stated needs, followed by its need for its schema or database, and those through units that aren't planned. */
    public Digraph allNeeds() {
        return allNeeds;
    }

    /** The needs that pass through excluded or missing units. */
    public Digraph indirectNeeds() {
        return indirectNeeds;
    }

    /** The objects that one needs as it runs, but that may come later as they would close a cycle. */
    public IntStream needsClosingCycles(int object) {
        int unit = unitOfObject[object];
        return IntStream.range(estate.firstEdge(unit), estate.endEdge(unit))
                .filter(edge -> estate.exclusion(unit, edge) == Exclusion.CLOSES_CYCLE)
                .map(edge -> objectOfUnit[estate.target(edge)]);
    }

    /** The cycles and single objects, each after all that it needs. */
    public StronglyConnectedComponents components() {
        return components;
    }

    public boolean isInCycle(int object) {
        return components.size(components.componentOf(object)) > 1;
    }

    /** The members of the object's cycle in ascending order; the object alone if it is in none. */
    public IntStream cycleOf(int object) {
        return components.members().targets(components.componentOf(object));
    }

    public boolean areInOneComponent(int object, int other) {
        return components.componentOf(object) == components.componentOf(other);
    }

    /** How many of the units that the object needs are missing. */
    public int missingCount(int object) {
        return missingCounts[object];
    }

    public Relations relations(int object, int needed) {
        return estate.relations(unitOfObject[object], unitOfObject[needed]);
    }

    /** A shortest chain of needs from one object to another; the first alone if there is none. It searches all that the first needs. */
    public IntList shortestChain(int dependent, int needed) {
        int[] path = new ShortestPaths(allNeeds, dependent).pathTo(needed);
        return path.length == 0 ? IntList.of(dependent) : IntList.of(path);
    }

    public BitSet objectsWhere(Predicate<Unit> test) {
        return FlatArrays.where(size(), object -> test.test(unit(object)));
    }

    /** For each component, the length of the longest chain of needs below it, containers aside. A cycle is one step. */
    public int[] levels() {
        int[] levels = new int[components.count()];
        Digraph members = components.members();
        Digraph needs = this.needs.plus(indirectNeeds);
        for (int at = 0; at < size(); at++) {
            int object = members.target(at);
            int component = components.componentOf(object);
            for (int edge = needs.firstEdge(object); edge < needs.endEdge(object); edge++) {
                int below = components.componentOf(needs.target(edge));
                if (below != component) {
                    levels[component] = Math.max(levels[component], levels[below] + 1);
                }
            }
        }
        return levels;
    }

    private Digraph statedNeeds() {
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

    private Digraph withImplied(Digraph implied, Digraph.EdgePredicate kept) {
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
}
