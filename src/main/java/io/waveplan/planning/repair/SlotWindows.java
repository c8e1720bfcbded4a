package io.waveplan.planning.repair;

import io.waveplan.planning.partition.Condensation;
import io.waveplan.planning.partition.WeightedDag;
import io.waveplan.planning.problem.PrecedenceRanks;
import io.waveplan.planning.steering.PinnedObjects;
import io.waveplan.planning.steering.SteeringException;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * The slots that the bands and the pins leave to each block, wherever the others end up. A block's first slot is never
 * before that of a need, nor its last after that of a user.
 */
final class SlotWindows {
    private final Condensation condensation;
    private final PinConflicts conflicts;
    private final int[] first;
    private final int[] last;
    /** The object whose own pin or band is behind a bound. */
    private final int[] firstBy;

    private final int[] lastBy;
    private final BitSet pinned = new BitSet();

    /** Throws {@link SteeringException} if a block has no slot left. */
    SlotWindows(
            Condensation condensation,
            PrecedenceRanks ranks,
            BaselineSlots baseline,
            PinnedObjects pins,
            PinConflicts conflicts) {
        this.condensation = condensation;
        this.conflicts = conflicts;
        WeightedDag dag = condensation.dag();
        RankRanges ranges = RankRanges.of(ranks, condensation, baseline);
        first = new int[dag.nodeCount()];
        last = new int[dag.nodeCount()];
        firstBy = IntStream.range(0, dag.nodeCount())
                .map(condensation::firstObject)
                .toArray();
        lastBy = firstBy.clone();
        for (int block = 0; block < first.length; block++) {
            first[block] = ranges.first()[ranks.bandOfStage()[dag.stage(block)]];
            last[block] = ranges.last()[ranks.lastBandOfStage()[dag.stage(block)]];
            first[block] += baseline.slots().isClosed(first[block]) ? 1 : 0;
            last[block] -= baseline.slots().isClosed(last[block]) ? 1 : 0;
        }
        pin(pins, baseline);
        passOn(dag);
    }

    int first(int block) {
        return first[block];
    }

    int last(int block) {
        return last[block];
    }

    boolean isPinned(int block) {
        return pinned.get(block);
    }

    boolean allows(int block, int slot) {
        return slot >= first[block] && slot <= last[block];
    }

    /** The fault where the waves up to a block's last can't hold it. */
    SteeringException overfull(int block, int slot) {
        return conflicts.overfull(lastBy[block], condensation.firstObject(block), WaveSlots.waveAt(slot));
    }

    private void pin(PinnedObjects pins, BaselineSlots baseline) {

        for (Int2IntMap.Entry pin : pins.waveOf().int2IntEntrySet()) {
            int object = pin.getIntKey();
            int block = condensation.blockOf()[object];
            int slot = baseline.slotOfPin()[pin.getIntValue()];
            if (!allows(block, slot)) {
                throw !pinned.get(block)
                        ? conflicts.outsideOfBand(
                                object,
                                slot < first[block],
                                WaveSlots.waveAt(first[block]),
                                WaveSlots.waveAt(last[block] - 1))
                        : slot < first[block]
                                ? conflicts.pinnedBeforeNeed(object, firstBy[block])
                                : conflicts.pinnedBeforeNeed(lastBy[block], object);
            }
            pinned.set(block);
            first[block] = last[block] = slot;
            firstBy[block] = lastBy[block] = object;
        }
    }

    private void passOn(WeightedDag dag) {
        for (int block = 0; block < first.length; block++) {
            for (int edge = dag.firstEdge(block); edge < dag.firstUser(block); edge++) {
                if (first[dag.neighbour(edge)] > first[block]) {
                    first[block] = first[dag.neighbour(edge)];
                    firstBy[block] = firstBy[dag.neighbour(edge)];
                }
            }
            if (first[block] > last[block]) {
                throw conflicts.pinnedBeforeNeed(lastBy[block], firstBy[block]);
            }
        }
        for (int block = first.length - 1; block >= 0; block--) {
            for (int edge = dag.firstUser(block); edge < dag.endEdge(block); edge++) {
                if (last[dag.neighbour(edge)] < last[block]) {
                    last[block] = last[dag.neighbour(edge)];
                    lastBy[block] = lastBy[dag.neighbour(edge)];
                }
            }
        }
    }
}
