package io.waveplan.planning.repair;

import io.waveplan.graph.Digraph;
import io.waveplan.planning.problem.NodeWeights;
import io.waveplan.planning.steering.SteeringException;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.ints.IntComparators;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import it.unimi.dsi.fastutil.ints.IntPriorityQueue;
import java.util.Arrays;

/**
 * Before a pin no wave can be added, so what is due in a wave and doesn't fit becomes due in the one before. The waves
 * are filled from the last pin backwards, in O(n log n).
 */
final class Deadlines {
    private final SlotPlacement placement;
    private final NodeWeights weights;
    private final int[] due;
    private int stuck;
    private int stuckAt;

    private Deadlines(SlotPlacement placement, NodeWeights weights) {
        this.placement = placement;
        this.weights = weights;
        this.due = new int[placement.dag().nodeCount()];
    }

    /**
     * Each block's last slot, such that what is due in a wave fits it.
     *
     * @throws SteeringException if the pins ask more of the waves than they hold
     */
    static int[] of(SlotPlacement placement, NodeWeights weights) {
        Deadlines deadlines = new Deadlines(placement, weights);
        IntComparator bySlot = IntComparator.comparingInt(placement::slotOf);
        IntComparator byFirst = IntComparator.comparingInt(placement.windows()::first);
        // Keeping blocks where they are moves least. Keeping those that can't go earlier is Jackson's rule run
        // backwards, which for single objects fails only if every way does.
        if (!deadlines.fill(bySlot.thenComparing(byFirst)) && !deadlines.fill(byFirst.thenComparing(bySlot))) {
            throw placement.windows().overfull(deadlines.stuck, deadlines.stuckAt);
        }
        return deadlines.due;
    }

    /** Each wave takes the greatest blocks by an order in which none is greater than its users. */
    private boolean fill(IntComparator order) {
        Arrays.setAll(due, placement.windows()::last);
        Digraph dueAt = Digraph.grouping(due, placement.slots().count());
        NodeWeights.WaveLoads loads = weights.emptyLoads(placement.slots().count());
        IntPriorityQueue waiting = new IntHeapPriorityQueue(
                order.thenComparing(IntComparators.NATURAL_COMPARATOR).reversed());
        for (int wave = placement.slots().pinnedWaves() - 1; wave >= 0; wave--) {
            int slot = WaveSlots.ofWave(wave);
            dueAt.targets(slot).forEach(waiting::enqueue);
            while (!waiting.isEmpty()
                    && loads.hasRoom(slot, waiting.firstInt())
                    && placement.windows().first(waiting.firstInt()) <= slot) {
                loads.add(slot, waiting.firstInt());
                due[waiting.dequeueInt()] = slot;
            }
            if (!waiting.isEmpty() && (wave == 0 || placement.windows().first(waiting.firstInt()) >= slot)) {
                stuck = waiting.firstInt();
                stuckAt = slot;
                return false;
            }
        }
        return true;
    }
}
