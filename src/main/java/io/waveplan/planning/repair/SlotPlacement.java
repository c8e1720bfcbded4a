package io.waveplan.planning.repair;

import static java.util.Objects.requireNonNullElse;

import io.waveplan.graph.Digraph;
import io.waveplan.graph.EdgeDirection;
import io.waveplan.planning.partition.Condensation;
import io.waveplan.planning.partition.WeightedDag;
import io.waveplan.planning.problem.NodeWeights;
import io.waveplan.planning.problem.PlanningProblem;
import io.waveplan.planning.problem.PrecedenceRanks;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which slot each block is in while a repair goes on, and where it could go from there. */
final class SlotPlacement {
    /** Bounds the search for room, which would else cost each block a look at every wave. */
    private static final int MAX_LOOKS = 64;

    private final Condensation condensation;
    private final BaselineSlots baseline;
    private final SlotWindows windows;
    private final int maxSize;
    private final int[] slotOf;
    private final NodeWeights.WaveLoads loads;
    /** The waves that aren't full of objects, and the gaps that have some. */
    private final BitSet roomy = new BitSet();
    /** The waves that have become part of a neighbour. */
    private final BitSet absorbed = new BitSet();
    /** For each stage, the slots around the waves that its ordering has; null if it has none. */
    private final @Nullable SlotRange[] usualRanges;

    /** Slots from one to another, both included. */
    record SlotRange(int first, int last) {
        boolean isEmpty() {
            return first > last;
        }

        boolean holds(int slot) {
            return slot >= first && slot <= last;
        }

        SlotRange within(SlotRange other) {
            return new SlotRange(Math.max(first, other.first), Math.min(last, other.last));
        }
    }

    SlotPlacement(PlanningProblem problem, Condensation condensation, BaselineSlots baseline, SlotWindows windows) {
        this.condensation = condensation;
        this.baseline = baseline;
        this.windows = windows;
        maxSize = problem.options().maxSize();
        slotOf = new int[condensation.dag().nodeCount()];
        loads = condensation.weights().emptyLoads(slots().count());
        usualRanges = usualRanges(problem.ranks());
        Arrays.fill(slotOf, WaveSlots.NONE);
        IntStream.range(0, slots().waveCount()).map(WaveSlots::ofWave).forEach(roomy::set);
    }

    WeightedDag dag() {
        return condensation.dag();
    }

    BaselineSlots homes() {
        return baseline;
    }

    WaveSlots slots() {
        return baseline.slots();
    }

    SlotWindows windows() {
        return windows;
    }

    NodeWeights.WaveLoads loads() {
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
        if (slotOf[block] != WaveSlots.NONE) {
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
    SlotRange range(int block) {
        WeightedDag dag = dag();
        int first = windows.first(block);
        int last = windows.last(block);
        for (int edge = dag.firstEdge(block); edge < dag.endEdge(block); edge++) {
            int other = slotOf[dag.neighbour(edge)];
            if (edge < dag.firstUser(block)) {
                first = Math.max(first, other);
            } else if (other != WaveSlots.NONE) {
                last = Math.min(last, other);
            }
        }
        return new SlotRange(first, last);
    }

    /** The part of a range that is among the waves of the block's own kind. Only pins make a range wider than that. */
    SlotRange usualPart(int block, SlotRange range) {
        SlotRange usual = range.within(requireNonNullElse(usualRanges[dag().stage(block)], range));
        // A closed gap is no place, so it can't be an end either.
        usual = new SlotRange(
                usual.first + (slots().isClosed(usual.first) ? 1 : 0),
                usual.last - (slots().isClosed(usual.last) ? 1 : 0));
        return usual.isEmpty() ? range : usual;
    }

    boolean fits(int block, int slot) {
        return WaveSlots.isGap(slot) ? !slots().isClosed(slot) : !absorbed.get(slot) && loads.hasRoom(slot, block);
    }

    int neighboursIn(int slot, int block, EdgeDirection side) {
        return (int) dag().neighbours(block, side)
                .filter(other -> slotOf[other] == slot)
                .count();
    }

    /** Another slot that is in use and has room, as far towards the given side as there is one; else {@link WaveSlots#NONE}. */
    int roomFor(int block, SlotRange range, EdgeDirection towards) {
        int slot = towards == EdgeDirection.NEEDS ? roomy.nextSetBit(range.first) : roomy.previousSetBit(range.last);
        for (int looks = 0; looks < MAX_LOOKS && slot >= range.first && slot <= range.last; looks++) {
            if (slot != slotOf[block] && fits(block, slot)) {
                return slot;
            }
            slot = towards == EdgeDirection.NEEDS ? roomy.nextSetBit(slot + 1) : roomy.previousSetBit(slot - 1);
        }
        return WaveSlots.NONE;
    }

    /** The open gap of a range that is furthest towards the given side; else {@link WaveSlots#NONE}. */
    int gapIn(SlotRange range, EdgeDirection towards) {
        int first = Math.max(range.first + (WaveSlots.isGap(range.first) ? 0 : 1), slots().firstOpenGap());
        int last = range.last - (WaveSlots.isGap(range.last) ? 0 : 1);
        return first > last ? WaveSlots.NONE : towards == EdgeDirection.NEEDS ? first : last;
    }

    private void noteRoom(int slot) {
        roomy.set(slot, WaveSlots.isGap(slot) ? loads.nodeCount(slot) > 0 : loads.objectCount(slot) < maxSize);
    }

    private @Nullable SlotRange[] usualRanges(PrecedenceRanks ranks) {
        int[] segments = BaselineSlots.majorities(condensation, baseline.slotOf(), slots().count(), ranks);
        Map<Integer, SlotRange> ofSegment = new HashMap<>();
        for (int slot = 0; slot < segments.length; slot++) {
            ofSegment.merge(
                    segments[slot],
                    new SlotRange(slot - 1, slot + 1),
                    (earlier, later) -> new SlotRange(earlier.first, later.last));
        }
        return IntStream.range(0, ranks.bandOfStage().length)
                .mapToObj(stage -> ofSegment.get(ranks.segmentOfStage(stage)))
                .toArray(SlotRange[]::new);
    }
}
