package io.waveplan.planning.repair;

import static io.waveplan.graph.EdgeDirection.DEPENDENTS;
import static io.waveplan.graph.EdgeDirection.NEEDS;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.waveplan.planning.partition.WeightedDag;
import io.waveplan.planning.problem.PrecedenceRanks;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Returns each node that has left its wave, where the others allow it. So no move remains that nothing forces. A rank
 * is held to where its nodes really are, which may be less than the window that was set aside for it.
 *
 * <pre>
 * baseline: [a b c] [d]
 * before:   [a] [d b c]      b left to make room, and then c had to leave too
 * after:    [a b] [d c]
 * </pre>
 */
final class UndoNeedlessMoves {
    private final SlotPlacement placement;
    private final WeightedDag dag;
    private final PrecedenceRanks ranks;
    private final WaveSlots slots;
    private final SlotWindows windows;
    private final int[] firstSlotOfRank;
    private final int[] lastSlotOfRank;

    UndoNeedlessMoves(
            SlotPlacement placement, WeightedDag dag, PrecedenceRanks ranks, WaveSlots slots, SlotWindows windows) {
        this.placement = placement;
        this.dag = dag;
        this.ranks = ranks;
        this.slots = slots;
        this.windows = windows;
        firstSlotOfRank = new int[ranks.count()];
        lastSlotOfRank = new int[ranks.count()];
    }

    /** Says whether any node has returned. */
    @CanIgnoreReturnValue
    boolean run() {
        int[] moved = IntStream.range(0, dag.nodeCount())
                .filter(node -> slots.isInBaseline(node)
                        && slots.baselineSlot(node) != placement.slotOf(node)
                        && !windows.isPinned(node))
                .toArray();
        boolean any = false;
        while (moved.length > 0 && sweep(moved)) {
            any = true;
        }
        return any;
    }

    /** Goes forwards and then backwards, as each return can make way for another on either side. */
    private boolean sweep(int[] moved) {
        Arrays.fill(firstSlotOfRank, Integer.MAX_VALUE);
        Arrays.fill(lastSlotOfRank, 0);
        IntStream.range(0, dag.nodeCount()).forEach(this::widenRank);
        boolean returned = false;
        for (int at = 0; at < 2 * moved.length; at++) {
            returned |= tryReturn(moved[Math.min(at, 2 * moved.length - 1 - at)]);
        }
        return returned;
    }

    private boolean tryReturn(int node) {
        int slot = slots.baselineSlot(node);
        boolean possible = placement.slotOf(node) != slot
                && placement.fits(node, slot)
                && keepsRanks(dag.stage(node), slot)
                && dag.neighbours(node, NEEDS).allMatch(needed -> placement.slotOf(needed) <= slot)
                && dag.neighbours(node, DEPENDENTS).allMatch(dependent -> placement.slotOf(dependent) >= slot);
        if (possible) {
            placement.put(node, slot);
            widenRank(node);
        }
        return possible;
    }

    /** This is cheap, as a compatibility class has few ranks. */
    private boolean keepsRanks(int stage, int slot) {
        int ownClass = ranks.classOfStage(stage);
        boolean inOrder = slots.classOfWave(WaveSlots.waveAt(slot)) == ownClass;
        for (int rank = ranks.firstRank(stage) - 1; rank >= 0 && ranks.classOfRank(rank) == ownClass; rank--) {
            inOrder &= lastSlotOfRank[rank] <= slot;
        }
        for (int rank = ranks.lastRank(stage) + 1;
                rank < ranks.count() && ranks.classOfRank(rank) == ownClass;
                rank++) {
            inOrder &= firstSlotOfRank[rank] >= slot;
        }
        return inOrder;
    }

    private void widenRank(int node) {
        int first = ranks.firstRank(dag.stage(node));
        int last = ranks.lastRank(dag.stage(node));
        firstSlotOfRank[first] = Math.min(firstSlotOfRank[first], placement.slotOf(node));
        lastSlotOfRank[last] = Math.max(lastSlotOfRank[last], placement.slotOf(node));
    }
}
