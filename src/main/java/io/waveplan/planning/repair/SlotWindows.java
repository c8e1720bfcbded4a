package io.waveplan.planning.repair;

import io.waveplan.planning.partition.Condensation;
import io.waveplan.planning.partition.WeightedDag;
import io.waveplan.planning.problem.NodeWeights;
import io.waveplan.planning.problem.PrecedenceRanks;
import io.waveplan.planning.repair.WaveSlots.SlotRange;
import io.waveplan.planning.steering.PinnedObjects;
import io.waveplan.planning.steering.SteeringException;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * The time window of each node: the first and the last slot that the ranks and the pins leave to it, wherever the
 * others end up. A node's first slot is never before that of a need, nor its last after that of a dependent.
 */
final class SlotWindows {
    private final Condensation condensation;
    private final WeightedDag dag;
    private final PrecedenceRanks ranks;
    private final WaveSlots slots;
    private final PinConflicts conflicts;
    private final int[] first;
    private final int[] last;

    /** The object whose own pin or rank is behind a bound. */
    private final int[] firstBy;

    private final int[] lastBy;
    private final BitSet pinned = new BitSet();

    /** Throws {@link SteeringException} if a node has no slot left. */
    SlotWindows(
            Condensation condensation,
            PrecedenceRanks ranks,
            WaveSlots slots,
            PinnedObjects pins,
            PinConflicts conflicts) {
        this.condensation = condensation;
        this.dag = condensation.dag();
        this.ranks = ranks;
        this.slots = slots;
        this.conflicts = conflicts;
        first = new int[dag.nodeCount()];
        last = new int[dag.nodeCount()];
        firstBy = IntStream.range(0, dag.nodeCount())
                .map(condensation::firstObject)
                .toArray();
        lastBy = firstBy.clone();
        applyRanks();
        applyPins(pins);
        propagate();
    }

    int first(int node) {
        return first[node];
    }

    int last(int node) {
        return last[node];
    }

    boolean isPinned(int node) {
        return pinned.get(node);
    }

    boolean allows(int node, int slot) {
        return slot >= first[node] && slot <= last[node];
    }

    /** The fault where the waves up to a node's last can't hold it. */
    SteeringException overfull(int node, int slot) {
        return conflicts.overfull(lastBy[node], condensation.firstObject(node), WaveSlots.waveAt(slot));
    }

    /** Each rank starts at the slot where the one before it ends. */
    private void applyRanks() {
        int[] bounds = new int[ranks.count() + 1];
        int wavesPassed = 0;
        for (int rank = 0; rank < ranks.count(); rank++) {
            while (wavesPassed < slots.waveCount() && slots.classOfWave(wavesPassed) <= ranks.classOfRank(rank)) {
                wavesPassed++;
            }
            int end = WaveSlots.gapBefore(wavesPassed);
            boolean endsClass = rank + 1 == ranks.count() || ranks.classOfRank(rank + 1) != ranks.classOfRank(rank);
            bounds[rank + 1] = endsClass ? end : cheapestEnd(rank, earliestEnd(rank, bounds), end);
        }
        for (int node = 0; node < first.length; node++) {
            int stage = dag.stage(node);
            SlotRange window =
                    slots.trim(new SlotRange(bounds[ranks.firstRank(stage)], bounds[ranks.lastRank(stage) + 1]));
            first[node] = window.first();
            last[node] = window.last();
        }
    }

    /** The ranks that start in one wave have to reach the gap after it, unless it holds them all. */
    private int earliestEnd(int rank, int[] starts) {
        NodeWeights.WaveLoads load = condensation.weights().emptyLoads(1);
        for (int node = 0; node < dag.nodeCount(); node++) {
            int other = ranks.firstRank(dag.stage(node));
            if (other <= rank && starts[other] == starts[rank]) {
                load.add(0, node);
            }
        }
        return starts[rank] + (load.isOver(0) && !WaveSlots.isGap(starts[rank]) ? 1 : 0);
    }

    /**
     * Two ranks of one compatibility class meet where the fewest objects have to move. Of equally good slots it takes
     * a gap, in which either rank can grow without moving the other.
     */
    private int cheapestEnd(int rank, int earliest, int latest) {
        long[] change = new long[slots.count() + 1];
        for (int node = 0; node < dag.nodeCount(); node++) {
            if (slots.isInBaseline(node) && ranks.lastRank(dag.stage(node)) <= rank) {
                change[slots.baselineSlot(node)] -= slots.moveCost(node);
            } else if (slots.isInBaseline(node) && ranks.firstRank(dag.stage(node)) > rank) {
                change[slots.baselineSlot(node) + 1] += slots.moveCost(node);
            }
        }
        int best = latest;
        long least = Long.MAX_VALUE;
        long moved = 0;
        for (int slot = 0; slot <= latest; slot++) {
            moved += change[slot];
            long cost = 2 * moved + (WaveSlots.isGap(slot) ? 0 : 1);
            if (slot >= earliest && !slots.isClosed(slot) && cost < least) {
                best = slot;
                least = cost;
            }
        }
        return best;
    }

    private void applyPins(PinnedObjects pins) {
        for (Int2IntMap.Entry pin : pins.waveOf().int2IntEntrySet()) {
            int object = pin.getIntKey();
            int node = condensation.nodeOf()[object];
            int slot = slots.slotOfPinnedWave(pin.getIntValue());
            if (!allows(node, slot)) {
                throw pinOutsideWindow(object, node, slot < first[node]);
            }
            pinned.set(node);
            first[node] = last[node] = slot;
            firstBy[node] = lastBy[node] = object;
        }
    }

    private SteeringException pinOutsideWindow(int object, int node, boolean tooEarly) {
        if (pinned.get(node)) {
            return tooEarly
                    ? conflicts.pinnedBeforeNeed(object, firstBy[node])
                    : conflicts.pinnedBeforeNeed(lastBy[node], object);
        }
        return tooEarly
                ? conflicts.pinnedBeforeRank(object, WaveSlots.waveAt(first[node]))
                : conflicts.pinnedAfterRank(object, WaveSlots.waveAt(last[node] - 1));
    }

    /** The forward and the backward pass of the critical path method: O(n + m). */
    private void propagate() {
        for (int node = 0; node < first.length; node++) {
            for (int edge = dag.firstEdge(node); edge < dag.firstDependent(node); edge++) {
                if (first[dag.neighbour(edge)] > first[node]) {
                    first[node] = first[dag.neighbour(edge)];
                    firstBy[node] = firstBy[dag.neighbour(edge)];
                }
            }
            if (first[node] > last[node]) {
                throw conflicts.pinnedBeforeNeed(lastBy[node], firstBy[node]);
            }
        }
        for (int node = first.length - 1; node >= 0; node--) {
            for (int edge = dag.firstDependent(node); edge < dag.endEdge(node); edge++) {
                if (last[dag.neighbour(edge)] < last[node]) {
                    last[node] = last[dag.neighbour(edge)];
                    lastBy[node] = lastBy[dag.neighbour(edge)];
                }
            }
        }
    }
}
