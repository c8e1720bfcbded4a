package io.waveplan.projects.model.catalog;

import io.waveplan.estate.Estate;
import io.waveplan.graph.ObjectGraph;
import io.waveplan.graph.StronglyConnectedComponents;
import io.waveplan.planning.cycles.DeploymentOrder;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** All units of a catalog in deployment order, and their cycles. Those that aren't planned come last. */
public final class CatalogOrder {
    private final int[] order;
    private final int[] cycleOf;
    private final BitSet inCycles = new BitSet();

    CatalogOrder(ObjectGraph graph) {
        Estate estate = graph.estate();

        IntStream others = IntStream.range(0, estate.units().size())
                .filter(unit -> !estate.unit(unit).isPlanned());
        this.order = IntStream.concat(Arrays.stream(DeploymentOrder.of(graph)).map(graph::unitOf), others)
                .toArray();
        this.cycleOf = IntStream.range(0, order.length).toArray();
        StronglyConnectedComponents components = graph.components();
        for (int object = 0; object < graph.size(); object++) {
            cycleOf[graph.unitOf(object)] = graph.unitOf(components.firstMember(components.componentOf(object)));
            inCycles.set(graph.unitOf(object), graph.isInCycle(object));
        }
    }

    public IntStream units() {
        return Arrays.stream(order);
    }

    /** The same number for all members of a cycle. A unit that is in none has one to itself. */
    public int cycleOf(int unit) {
        return cycleOf[unit];
    }

    BitSet inCycles() {
        return (BitSet) inCycles.clone();
    }

    /** The chosen units in order, as cycles and single objects. */
    public List<IntList> groups(IntPredicate chosen) {
        List<IntList> groups = new ArrayList<>();
        int last = -1;
        for (int unit : order) {
            if (chosen.test(unit)) {
                if (cycleOf[unit] != last) {
                    groups.add(new IntArrayList(1));
                    last = cycleOf[unit];
                }
                groups.get(groups.size() - 1).add(unit);
            }
        }
        return groups;
    }
}
