package io.waveplan.planning.repair;

import static io.waveplan.graph.EdgeDirection.DEPENDENTS;
import static io.waveplan.graph.EdgeDirection.NEEDS;

import io.waveplan.graph.Digraph;
import io.waveplan.graph.EdgeDirection;
import io.waveplan.planning.partition.Condensation;
import io.waveplan.planning.partition.WeightedDag;
import io.waveplan.planning.problem.NodeWeights;
import io.waveplan.planning.repair.WaveSlots.SlotRange;
import io.waveplan.planning.steering.SteeringException;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.ints.IntComparators;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntPriorityQueue;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.stream.IntStream;

/**
 * Brings every wave back within its limits. A wave sheds nodes at both ends, as only a node with no dependent in it can
 * go later, and only one with no need in it earlier. Nodes that have moved already go first, as they cost nothing more.
 *
 * <pre>
 * before: [a b c d] [e f g]        maxSize is 3, and nothing in its wave needs d
 * after:  [a b c] [d] [e f g]
 * </pre>
 */
final class WaveRebalancer {
    private static final double COST_OF_MOVING_AGAIN = 1e-3;
    private static final Comparator<Eviction> BEST_FIRST = Comparator.comparingDouble(Eviction::gain)
            .thenComparing(Eviction::findsRoom)
            .thenComparing(Eviction::direction)
            .thenComparingInt(eviction -> -eviction.neighboursLeft)
            .thenComparingInt(Eviction::node)
            .reversed();

    private final SlotPlacement placement;
    private final WeightedDag dag;
    private final NodeWeights weights;
    private final WaveSlots slots;
    private final SlotWindows windows;

    /** Each node's last slot, such that what is due in a wave fits it. */
    private final int[] deadlines;

    /** For each direction and node, how many neighbours in its wave keep it from leaving that way. */
    private final int[][] blockers;

    /** The nodes that earlier waves have shed into each slot. */
    private final Map<Integer, IntList> arrivals = new HashMap<>();

    /** A node that could leave its wave in one direction. */
    private record Eviction(int node, EdgeDirection direction, double gain, boolean findsRoom, int neighboursLeft) {}

    /** A node that has to be in a slot or an earlier one, and finds no room there. */
    private record MissedDeadline(int node, int slot) {}

    private WaveRebalancer(SlotPlacement placement, Condensation condensation, WaveSlots slots, SlotWindows windows) {
        this.placement = placement;
        this.dag = condensation.dag();
        this.weights = condensation.weights();
        this.slots = slots;
        this.windows = windows;
        deadlines = new int[dag.nodeCount()];
        blockers = new int[EdgeDirection.values().length][dag.nodeCount()];
    }

    /** Throws {@link SteeringException} if the pins ask more of the waves than they hold. */
    static void rebalance(SlotPlacement placement, Condensation condensation, WaveSlots slots, SlotWindows windows) {
        WaveRebalancer rebalancer = new WaveRebalancer(placement, condensation, slots, windows);
        rebalancer.meetDeadlines();
        Digraph members = placement.members();
        for (int wave = 0; wave < slots.waveCount(); wave++) {
            int slot = WaveSlots.ofWave(wave);
            if (placement.loads().isOver(slot)) {
                rebalancer.shed(slot, members.targets(slot));
            }
        }
    }

    /** Before a pin no wave can be added, so what is due in a wave and doesn't fit becomes due in the one before. */
    private void meetDeadlines() {
        IntComparator bySlot = IntComparator.comparingInt(placement::slotOf);
        IntComparator byFirst = IntComparator.comparingInt(windows::first);
        // Keeping nodes where they are moves least. Keeping those that can't go earlier is Jackson's rule run
        // backwards, which for single objects fails only if every way does.
        scheduleBackwards(bySlot.thenComparing(byFirst))
                .flatMap(missed -> scheduleBackwards(byFirst.thenComparing(bySlot)))
                .ifPresent(missed -> {
                    throw windows.overfull(missed.node, missed.slot);
                });
        IntStream.range(0, deadlines.length)
                .filter(node -> placement.slotOf(node) > deadlines[node])
                .forEach(node -> placement.put(node, deadlines[node]));
    }

    /**
     * Sets the deadlines by filling the waves from the last pin backwards, in O(n log n). Each wave takes the greatest
     * nodes by an order in which none is greater than its dependents.
     */
    private Optional<MissedDeadline> scheduleBackwards(IntComparator order) {
        Arrays.setAll(deadlines, windows::last);
        Digraph dueAt = Digraph.grouping(deadlines, slots.count());
        NodeWeights.WaveLoads loads = weights.emptyLoads(slots.count());
        IntPriorityQueue waiting = new IntHeapPriorityQueue(
                order.thenComparing(IntComparators.NATURAL_COMPARATOR).reversed());
        for (int wave = slots.fixedWaves() - 1; wave >= 0; wave--) {
            int slot = WaveSlots.ofWave(wave);
            dueAt.targets(slot).forEach(waiting::enqueue);
            while (!waiting.isEmpty()
                    && loads.hasRoom(slot, waiting.firstInt())
                    && windows.first(waiting.firstInt()) <= slot) {
                loads.add(slot, waiting.firstInt());
                deadlines[waiting.dequeueInt()] = slot;
            }
            if (!waiting.isEmpty() && (wave == 0 || windows.first(waiting.firstInt()) >= slot)) {
                return Optional.of(new MissedDeadline(waiting.firstInt(), slot));
            }
        }
        return Optional.empty();
    }

    private void shed(int slot, IntStream members) {
        PriorityQueue<Eviction> evictions = new PriorityQueue<>(BEST_FIRST);
        IntStream.concat(members, arrivals.getOrDefault(slot, IntList.of()).intStream())
                .forEach(node -> {
                    for (EdgeDirection direction : EdgeDirection.values()) {
                        blockers[direction.ordinal()][node] = placement.neighboursIn(slot, node, direction);
                        offer(node, direction, evictions);
                    }
                });
        while (placement.loads().isOver(slot)) {
            if (evictions.isEmpty()) {
                throw windows.overfull(
                        placement.members().targets(slot).findFirst().orElseThrow(), slot);
            }
            Eviction eviction = evictions.remove();
            if (placement.slotOf(eviction.node) == slot) {
                int target = destination(eviction.node, eviction.direction);
                placement.put(eviction.node, target);
                arrivals.computeIfAbsent(target, unused -> new IntArrayList()).add(eviction.node);
                dag.neighbours(eviction.node, eviction.direction.opposite())
                        .filter(freed -> placement.slotOf(freed) == slot)
                        .forEach(freed -> {
                            blockers[eviction.direction.ordinal()][freed]--;
                            offer(freed, eviction.direction, evictions);
                        });
            }
        }
    }

    private void offer(int node, EdgeDirection direction, PriorityQueue<Eviction> evictions) {
        if (blockers[direction.ordinal()][node] > 0) {
            return;
        }
        int slot = placement.slotOf(node);
        SlotRange range = beyond(node, direction);
        boolean findsRoom = !range.isEmpty()
                && placement.roomFor(node, placement.preferredPart(node, range), direction.opposite())
                        != WaveSlots.NONE;
        // An earlier wave has been rebalanced already, so it takes nothing by force.
        if (direction == DEPENDENTS ? !range.isEmpty() : slots.openGapIn(range, direction) != WaveSlots.NONE) {
            double cost = slots.baselineSlot(node) == slot ? slots.moveCost(node) : COST_OF_MOVING_AGAIN;
            double gain = placement.loads().excessRemoved(slot, node) / cost;
            int neighboursLeft = placement.neighboursIn(slot, node, direction.opposite());
            evictions.add(new Eviction(node, direction, gain, findsRoom, neighboursLeft));
        }
    }

    /** The gap beside the wave, which is dissolved later if it stays small. Where that is closed, the next best. */
    private int destination(int node, EdgeDirection direction) {
        SlotRange range = beyond(node, direction);
        int beside = placement.slotOf(node) + (direction == DEPENDENTS ? 1 : -1);
        return WaveSlots.firstFound(
                slots.isClosed(beside) ? WaveSlots.NONE : beside,
                placement.roomFor(node, placement.preferredPart(node, range), NEEDS),
                slots.openGapIn(range, NEEDS),
                placement.roomFor(node, range, NEEDS),
                range.last());
    }

    private SlotRange beyond(int node, EdgeDirection direction) {
        SlotRange range = placement.range(node);
        int slot = placement.slotOf(node);
        return direction == DEPENDENTS
                ? new SlotRange(slot + 1, Math.min(range.last(), deadlines[node]))
                : new SlotRange(range.first(), slot - 1);
    }
}
