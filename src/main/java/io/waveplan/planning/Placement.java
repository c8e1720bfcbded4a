package io.waveplan.planning;

import static java.util.Objects.requireNonNullElse;

import io.waveplan.graph.Digraph;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which slot each block is in while a repair goes on, and where it could go from there. */
final class Placement {
    /** Bounds the search for room, which would else cost each block a look at every wave. */
    private static final int MAX_LOOKS = 64;

    private final Blocks blocks;
    private final Homes homes;
    private final Windows windows;
    private final int maxSize;
    private final int[] slotOf;
    private final Weights.Loads loads;
    /** The waves that aren't full of objects, and the gaps that have some. */
    private final BitSet roomy = new BitSet();
    /** The waves that have become part of a neighbour. */
    private final BitSet absorbed = new BitSet();
    /** For each stage, the slots around the waves that its ordering has; null if it has none. */
    private final @Nullable Range[] usualRanges;

    /** Slots from one to another, both included. */
    record Range(int first, int last) {
        boolean isEmpty() {
            return first > last;
        }

        boolean holds(int slot) {
            return slot >= first && slot <= last;
        }

        Range within(Range other) {
            return new Range(Math.max(first, other.first), Math.min(last, other.last));
        }
    }

    Placement(Brief brief, Blocks blocks, Homes homes, Windows windows) {
        this.blocks = blocks;
        this.homes = homes;
        this.windows = windows;
        maxSize = brief.options().maxSize();
        slotOf = new int[blocks.dag().nodeCount()];
        loads = blocks.weights().emptyLoads(slots().count());
        usualRanges = usualRanges(brief.bands());
        Arrays.fill(slotOf, Slots.NONE);
        IntStream.range(0, slots().waveCount()).map(Slots::ofWave).forEach(roomy::set);
    }

    Dag dag() {
        return blocks.dag();
    }

    Homes homes() {
        return homes;
    }

    Slots slots() {
        return homes.slots();
    }

    Windows windows() {
        return windows;
    }

    Weights.Loads loads() {
        return loads;
    }

    int slotOf(int block) {
        return slotOf[block];
    }

    /** A graph from each slot to the blocks that are in it now. */
    Digraph members() {
        return Digraph.grouping(slotOf, slots().count());
    }

    void put(int block, int slot) {
        if (slotOf[block] != Slots.NONE) {
            loads.remove(slotOf[block], block);
            noteRoom(slotOf[block]);
        }
        slotOf[block] = slot;
        loads.add(slot, block);
        noteRoom(slot);
    }

    /** Makes the blocks part of a wave. Another wave that they leave is gone for good. */
    void absorb(IntList members, int wave) {
        for (int block : members) {
            if (slotOf[block] != wave) {
                absorbed.set(slotOf[block]);
                put(block, wave);
            }
        }
    }

    /** The slots that the block may take, with the others where they are. */
    Range range(int block) {
        Dag dag = dag();
        int first = windows.first(block);
        int last = windows.last(block);
        for (int edge = dag.firstEdge(block); edge < dag.endEdge(block); edge++) {
            int other = slotOf[dag.neighbour(edge)];
            if (edge < dag.firstUser(block)) {
                first = Math.max(first, other);
            } else if (other != Slots.NONE) {
                last = Math.min(last, other);
            }
        }
        return new Range(first, last);
    }

    /** The part of a range that is among the waves of the block's own kind. Only pins make a range wider than that. */
    Range usualPart(int block, Range range) {
        Range usual = range.within(requireNonNullElse(usualRanges[dag().stage(block)], range));
        // A closed gap is no place, so it can't be an end either.
        usual = new Range(
                usual.first + (slots().isClosed(usual.first) ? 1 : 0),
                usual.last - (slots().isClosed(usual.last) ? 1 : 0));
        return usual.isEmpty() ? range : usual;
    }

    boolean fits(int block, int slot) {
        return Slots.isGap(slot) ? !slots().isClosed(slot) : !absorbed.get(slot) && loads.hasRoom(slot, block);
    }

    int neighboursIn(int slot, int block, Side side) {
        return (int) dag().neighbours(block, side)
                .filter(other -> slotOf[other] == slot)
                .count();
    }

    /** Another slot that is in use and has room, as far towards the given side as there is one; else {@link Slots#NONE}. */
    int roomFor(int block, Range range, Side towards) {
        int slot = towards == Side.NEEDS ? roomy.nextSetBit(range.first) : roomy.previousSetBit(range.last);
        for (int looks = 0; looks < MAX_LOOKS && slot >= range.first && slot <= range.last; looks++) {
            if (slot != slotOf[block] && fits(block, slot)) {
                return slot;
            }
            slot = towards == Side.NEEDS ? roomy.nextSetBit(slot + 1) : roomy.previousSetBit(slot - 1);
        }
        return Slots.NONE;
    }

    /** The open gap of a range that is furthest towards the given side; else {@link Slots#NONE}. */
    int gapIn(Range range, Side towards) {
        int first = Math.max(range.first + (Slots.isGap(range.first) ? 0 : 1), slots().firstOpenGap());
        int last = range.last - (Slots.isGap(range.last) ? 0 : 1);
        return first > last ? Slots.NONE : towards == Side.NEEDS ? first : last;
    }

    private void noteRoom(int slot) {
        roomy.set(slot, Slots.isGap(slot) ? loads.nodeCount(slot) > 0 : loads.objectCount(slot) < maxSize);
    }

    private @Nullable Range[] usualRanges(Bands bands) {
        int[] segments = Homes.majorities(blocks, homes.slotOf(), slots().count(), bands);
        Map<Integer, Range> ofSegment = new HashMap<>();
        for (int slot = 0; slot < segments.length; slot++) {
            ofSegment.merge(
                    segments[slot],
                    new Range(slot - 1, slot + 1),
                    (earlier, later) -> new Range(earlier.first, later.last));
        }
        return IntStream.range(0, bands.bandOfStage().length)
                .mapToObj(stage -> ofSegment.get(bands.segmentOfStage(stage)))
                .toArray(Range[]::new);
    }
}
