package io.waveplan.planning;

import it.unimi.dsi.fastutil.ints.Int2IntMap;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * The slots that the bands and the pins leave to each block, wherever the others end up. A block's first slot is never
 * before that of a need, nor its last after that of a user.
 */
final class Windows {
    private final Blocks blocks;
    private final PinConflicts conflicts;
    private final int[] first;
    private final int[] last;
    /** The object whose own pin or band is behind a bound. */
    private final int[] firstBy;

    private final int[] lastBy;
    private final BitSet pinned = new BitSet();

    /** Throws {@link SteeringException} if a block has no slot left. */
    Windows(Blocks blocks, Bands bands, Homes homes, Pins pins, PinConflicts conflicts) {
        this.blocks = blocks;
        this.conflicts = conflicts;
        Dag dag = blocks.dag();
        BandRanges ranges = BandRanges.of(bands, blocks, homes);
        first = new int[dag.nodeCount()];
        last = new int[dag.nodeCount()];
        firstBy = IntStream.range(0, dag.nodeCount()).map(blocks::firstObject).toArray();
        lastBy = firstBy.clone();
        for (int block = 0; block < first.length; block++) {
            first[block] = ranges.first()[bands.bandOfStage()[dag.stage(block)]];
            last[block] = ranges.last()[bands.lastBandOfStage()[dag.stage(block)]];
            first[block] += homes.slots().isClosed(first[block]) ? 1 : 0;
            last[block] -= homes.slots().isClosed(last[block]) ? 1 : 0;
        }
        pin(pins, homes);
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
        return conflicts.overfull(lastBy[block], blocks.firstObject(block), Slots.waveAt(slot));
    }

    private void pin(Pins pins, Homes homes) {

        for (Int2IntMap.Entry pin : pins.waveOf().int2IntEntrySet()) {
            int object = pin.getIntKey();
            int block = blocks.blockOf()[object];
            int slot = homes.slotOfPin()[pin.getIntValue()];
            if (!allows(block, slot)) {
                throw !pinned.get(block)
                        ? conflicts.outsideOfBand(
                                object, slot < first[block], Slots.waveAt(first[block]), Slots.waveAt(last[block] - 1))
                        : slot < first[block]
                                ? conflicts.pinnedBeforeNeed(object, firstBy[block])
                                : conflicts.pinnedBeforeNeed(lastBy[block], object);
            }
            pinned.set(block);
            first[block] = last[block] = slot;
            firstBy[block] = lastBy[block] = object;
        }
    }

    private void passOn(Dag dag) {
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
