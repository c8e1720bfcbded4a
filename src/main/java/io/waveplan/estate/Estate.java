package io.waveplan.estate;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntIntPair;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Every unit of a migration, and what each needs.
 *
 * <p>Units are numbered in order of name and id, and a unit's edges in order of target, so that nothing downstream can
 * depend on the order of the input. Edges are distinct, and each ends at a unit: an id that the input only refers to
 * has a stub that is {@link Exclusion#MISSING}.
 */
public final class Estate {
    private final List<Unit> units;
    /** The units' reasons again, side by side: passes over the edges ask for them in no order. */
    private final @Nullable Exclusion[] exclusions;

    private final int[] firstEdge;
    private final int[] targets;
    private final Relations[] relations;
    private final BitSet ignored;
    private final BitSet closingCycles;

    Estate(List<Unit> units, int[] firstEdge, int[] targets, Relations[] relations) {
        this(units, firstEdge, targets, relations, new BitSet(), new BitSet());
    }

    private Estate(
            List<Unit> units,
            int[] firstEdge,
            int[] targets,
            Relations[] relations,
            BitSet ignored,
            BitSet closingCycles) {
        this.closingCycles = closingCycles;
        this.ignored = ignored;
        this.units = List.copyOf(units);
        this.exclusions = new Exclusion[units.size()];
        Arrays.setAll(exclusions, unit -> units.get(unit).exclusion());
        this.firstEdge = firstEdge;
        this.targets = targets;
        this.relations = relations;
    }

    public List<Unit> units() {
        return units;
    }

    public Unit unit(int index) {
        return units.get(index);
    }

    public int edgeCount() {
        return firstEdge[units.size()];
    }

    /** The needs of a unit are the edges from this one up to, but without, {@link #endEdge}. */
    public int firstEdge(int unit) {
        return firstEdge[unit];
    }

    public int endEdge(int unit) {
        return firstEdge[unit + 1];
    }

    public int target(int edge) {
        return targets[edge];
    }

    public Relations relations(int edge) {
        return relations[edge];
    }

    /** How a unit uses another that it needs. */
    public Relations relations(int unit, int needed) {
        return relations[edgeTo(unit, needed)];
    }

    /** Why an edge of the given unit stays out of the plan: its caller's reason, else its target's. Null if it is in. */
    public @Nullable Exclusion exclusion(int unit, int edge) {
        if (exclusions[unit] != null) {
            return exclusions[unit];
        }
        if (ignored.get(edge)) {
            return Exclusion.IGNORED;
        }
        if (targets[edge] == unit) {
            return Exclusion.SELF_REFERENCE;
        }
        return exclusions[targets[edge]] == null && closingCycles.get(edge)
                ? Exclusion.CLOSES_CYCLE
                : exclusions[targets[edge]];
    }

    /** The same estate with each unit replaced by one of the same id and name. */
    public Estate withUnits(UnaryOperator<Unit> change) {
        return new Estate(units.stream().map(change).toList(), firstEdge, targets, relations, ignored, closingCycles);
    }

    /** The same estate, in which these edges order nothing. */
    public Estate withEdgesClosingCycles(BitSet edges) {
        return edges.equals(closingCycles) ? this : new Estate(units, firstEdge, targets, relations, ignored, edges);
    }

    /** Whether the edge's target has to come first, were both ends planned. */
    public boolean orders(int edge) {
        return !ignored.get(edge) && !closingCycles.get(edge);
    }

    /** Whether a user has said that the need doesn't count. */
    public boolean isIgnored(int edge) {
        return ignored.get(edge);
    }

    /** The same units with some needs added, and some marked as ignored. Each pair is a unit and one that it needs. */
    public Estate withEdges(Set<IntIntPair> added, Relations ofAdded, Set<IntIntPair> toIgnore) {
        Map<Integer, List<IntIntPair>> addedByUnit = added.stream().collect(Collectors.groupingBy(IntIntPair::leftInt));
        int[] starts = new int[firstEdge.length];
        IntArrayList allTargets = new IntArrayList(edgeCount() + added.size());
        List<Relations> allRelations = new ArrayList<>(edgeCount() + added.size());
        BitSet allIgnored = new BitSet();
        for (int unit = 0; unit < units.size(); unit++) {
            allTargets.addElements(starts[unit], targets, firstEdge(unit), endEdge(unit) - firstEdge(unit));
            for (IntIntPair need : addedByUnit.getOrDefault(unit, List.of())) {
                if (edgeTo(unit, need.rightInt()) < 0) {
                    allTargets.add(need.rightInt());
                }
            }
            starts[unit + 1] = allTargets.size();
            Arrays.sort(allTargets.elements(), starts[unit], starts[unit + 1]);
            for (int edge = starts[unit]; edge < starts[unit + 1]; edge++) {
                int stated = edgeTo(unit, allTargets.getInt(edge));
                // A need that a user states is no longer optional.
                boolean confirmed = stated >= 0
                        && relations[stated].isOptional()
                        && added.contains(IntIntPair.of(unit, targets[stated]));
                allRelations.add(stated < 0 ? ofAdded : confirmed ? relations[stated].and(ofAdded) : relations[stated]);
                allIgnored.set(
                        edge,
                        stated >= 0
                                && (ignored.get(stated) || toIgnore.contains(IntIntPair.of(unit, targets[stated]))));
            }
        }
        return new Estate(
                units,
                starts,
                allTargets.toIntArray(),
                allRelations.toArray(Relations[]::new),
                allIgnored,
                new BitSet());
    }

    private int edgeTo(int unit, int needed) {
        return Arrays.binarySearch(targets, firstEdge(unit), endEdge(unit), needed);
    }
}
