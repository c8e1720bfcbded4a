package io.waveplan.planning.repair;

import static io.waveplan.graph.EdgeDirection.NEEDS;
import static java.util.Objects.requireNonNullElse;

import io.waveplan.graph.Digraph;
import io.waveplan.graph.EdgeDirection;
import io.waveplan.graph.FlatArrays;
import io.waveplan.planning.partition.Condensation;
import io.waveplan.planning.partition.WeightedDag;
import io.waveplan.planning.problem.NodeWeights;
import io.waveplan.planning.problem.PlanningProblem;
import io.waveplan.planning.repair.WaveSlots.SlotRange;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which slot each node is in while a repair goes on, and where it could go from there. */
final class SlotPlacement {
    /** Bounds the search for room, which would else cost each node a look at every wave. */
    private static final int MAX_PROBES = 64;

    private final WeightedDag dag;
    private final WaveSlots slots;
    private final SlotWindows windows;
    private final int maxSize;
    private final int[] slotOf;
    private final NodeWeights.WaveLoads loads;

    /** The waves that aren't full of objects, and the gaps that have some. */
    private final BitSet mayHaveRoom = new BitSet();

    /** The waves that have become part of a neighbour. */
    private final BitSet absorbed = new BitSet();

    /** For each stage, the slots around the waves of its compatibility class; null if that has none. */
    private final @Nullable SlotRange[] preferredRanges;

    SlotPlacement(PlanningProblem problem, Condensation condensation, WaveSlots slots, SlotWindows windows) {
        this.dag = condensation.dag();
        this.slots = slots;
        this.windows = windows;
        maxSize = problem.options().maxSize();
        slotOf = FlatArrays.filled(dag.nodeCount(), WaveSlots.NONE);
        loads = condensation.weights().emptyLoads(slots.count());
        preferredRanges = preferredRanges(problem, condensation, slots);
        IntStream.range(0, slots.waveCount()).map(WaveSlots::ofWave).forEach(mayHaveRoom::set);
    }

    NodeWeights.WaveLoads loads() {
        return loads;
    }

    int slotOf(int node) {
        return slotOf[node];
    }

    /** A graph from each slot to the nodes that are in it at present. */
    Digraph members() {
        return Digraph.grouping(slotOf, slots.count());
    }

    void put(int node, int slot) {
        if (slotOf[node] != WaveSlots.NONE) {
            loads.remove(slotOf[node], node);
            updateRoom(slotOf[node]);
        }
        slotOf[node] = slot;
        loads.add(slot, node);
        updateRoom(slot);
    }

    /** Makes the nodes part of a wave. Another wave that they leave is gone for good. */
    void absorb(IntList nodes, int slot) {
        for (int node : nodes) {
            if (slotOf[node] != slot) {
                absorbed.set(slotOf[node]);
                put(node, slot);
            }
        }
    }

    /** The slots that the node may take, with the others where they are. */
    SlotRange range(int node) {
        int first = windows.first(node);
        int last = windows.last(node);
        for (int edge = dag.firstEdge(node); edge < dag.endEdge(node); edge++) {
            int other = slotOf[dag.neighbour(edge)];
            if (edge < dag.firstDependent(node)) {
                first = Math.max(first, other);
            } else if (other != WaveSlots.NONE) {
                last = Math.min(last, other);
            }
        }
        return new SlotRange(first, last);
    }

    /** The part of a range that is among the waves of the node's own kind. Only pins make a range wider than that. */
    SlotRange preferredPart(int node, SlotRange range) {
        SlotRange preferred = slots.trim(range.intersect(requireNonNullElse(preferredRanges[dag.stage(node)], range)));
        return preferred.isEmpty() ? range : preferred;
    }

    boolean fits(int node, int slot) {
        return WaveSlots.isGap(slot) ? !slots.isClosed(slot) : !absorbed.get(slot) && loads.hasRoom(slot, node);
    }

    int neighboursIn(int slot, int node, EdgeDirection direction) {
        return (int) dag.neighbours(node, direction)
                .filter(other -> slotOf[other] == slot)
                .count();
    }

    /** Another slot that is in use and has room, as far in the given direction as there is one; else {@link WaveSlots#NONE}. */
    int roomFor(int node, SlotRange range, EdgeDirection towards) {
        int slot = towards == NEEDS ? mayHaveRoom.nextSetBit(range.first()) : mayHaveRoom.previousSetBit(range.last());
        for (int probes = 0; probes < MAX_PROBES && range.contains(slot); probes++) {
            if (slot != slotOf[node] && fits(node, slot)) {
                return slot;
            }
            slot = towards == NEEDS ? mayHaveRoom.nextSetBit(slot + 1) : mayHaveRoom.previousSetBit(slot - 1);
        }
        return WaveSlots.NONE;
    }

    private void updateRoom(int slot) {
        mayHaveRoom.set(slot, WaveSlots.isGap(slot) ? loads.nodeCount(slot) > 0 : loads.objectCount(slot) < maxSize);
    }

    private static @Nullable SlotRange[] preferredRanges(
            PlanningProblem problem, Condensation condensation, WaveSlots slots) {
        int[] classes = WaveSlots.majorityClasses(condensation, slots::baselineSlot, slots.count(), problem.ranks());
        Map<Integer, SlotRange> ofClass = new HashMap<>();
        for (int slot = 0; slot < classes.length; slot++) {
            ofClass.merge(
                    classes[slot],
                    new SlotRange(slot - 1, slot + 1),
                    (earlier, later) -> new SlotRange(earlier.first(), later.last()));
        }
        return IntStream.range(0, problem.stages().size())
                .mapToObj(stage -> ofClass.get(problem.ranks().classOfStage(stage)))
                .toArray(SlotRange[]::new);
    }
}
