package io.waveplan.planning;

import static java.util.Objects.requireNonNull;

import io.waveplan.graph.Digraph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.ints.IntComparators;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Brings every wave back within its limits. A wave is peeled from both ends, as only a block with no user in it can go
 * later, and only one with no need in it earlier. Blocks that have moved already go first, as they cost nothing more.
 */
final class Overflow {
    private static final double COST_OF_STRANGER = 1e-3;
    private static final Comparator<Exit> BEST_FIRST = Comparator.comparingDouble(Exit::gain)
            .thenComparing(Exit::findsRoom)
            .thenComparing(Exit::side)
            .thenComparingInt(exit -> -exit.neighboursLeft)
            .thenComparingInt(Exit::block)
            .reversed();

    private final Placement placement;
    private final Dag dag;
    private final Weights weights;
    /** Each block's last slot, made so early that what is due in a wave fits it. */
    private final int[] due;

    private final Map<Side, int[]> heldBy = new EnumMap<>(Side.class);

    /** A block that could leave its wave towards one side. */
    private record Exit(int block, Side side, double gain, boolean findsRoom, int neighboursLeft) {}

    private Overflow(Placement placement, Weights weights) {
        this.placement = placement;
        this.weights = weights;
        dag = placement.dag();
        due = IntStream.range(0, dag.nodeCount()).map(placement.windows()::last).toArray();
        Stream.of(Side.values()).forEach(side -> heldBy.put(side, new int[dag.nodeCount()]));
    }

    /** Throws {@link SteeringException} if the pins ask more of a wave than it holds. */
    static void drain(Placement placement, Weights weights) {
        Overflow overflow = new Overflow(placement, weights);
        overflow.spreadWhatIsDue();
        Digraph members = placement.members();
        Map<Integer, IntList> arrivals = new HashMap<>();
        for (int slot = 1; slot < placement.slots().count(); slot += 2) {
            if (placement.loads().isOver(slot)) {
                overflow.peel(
                        slot,
                        IntStream.concat(
                                members.targets(slot),
                                arrivals.getOrDefault(slot, IntList.of()).intStream()),
                        arrivals);
            }
        }
    }

    /**
     * Before a pin no wave can be added, so what is due in a wave and doesn't fit becomes due in the one before. Taking
     * those that may go earliest is exact for single objects (Jackson's rule, run backwards).
     */
    private void spreadWhatIsDue() {
        Digraph dueAt = Digraph.grouping(due, placement.slots().count());
        IntArrayList carried = new IntArrayList();
        for (int slot = placement.slots().firstOpenGap() - 1; slot > 0; slot -= 2) {
            dueAt.targets(slot).forEach(carried::add);
            carried.unstableSort(IntComparator.comparingInt(placement.windows()::first)
                    .thenComparing(IntComparator.comparingInt(placement::slotOf))
                    .thenComparing(IntComparators.NATURAL_COMPARATOR));
            Weights.Loads load = weights.emptyLoads(1);
            carried.forEach(block -> load.add(0, block));
            int passed = 0;
            for (; load.isOver(0); passed++) {
                int block = carried.getInt(passed);
                if (placement.windows().first(block) >= slot) {
                    throw placement.windows().overfull(block, slot);
                }
                load.remove(0, block);
                due[block] = slot - 2;
                placement.put(block, Math.min(placement.slotOf(block), due[block]));
            }
            carried.size(passed);
        }
    }

    private void peel(int slot, IntStream members, Map<Integer, IntList> arrivals) {
        PriorityQueue<Exit> exits = new PriorityQueue<>(BEST_FIRST);
        members.forEach(block -> heldBy.forEach((side, holders) -> {
            holders[block] = placement.neighboursIn(slot, block, side);
            offer(block, side, exits);
        }));
        while (placement.loads().isOver(slot)) {
            Exit exit = exits.remove();
            if (placement.slotOf(exit.block) == slot) {
                int target = destination(exit.block, exit.side);
                placement.put(exit.block, target);
                arrivals.computeIfAbsent(target, first -> new IntArrayList()).add(exit.block);
                dag.neighbours(exit.block, exit.side.opposite())
                        .filter(freed -> placement.slotOf(freed) == slot)
                        .forEach(freed -> {
                            requireNonNull(heldBy.get(exit.side))[freed]--;
                            offer(freed, exit.side, exits);
                        });
            }
        }
    }

    private void offer(int block, Side side, PriorityQueue<Exit> exits) {
        if (requireNonNull(heldBy.get(side))[block] > 0) {
            return;
        }
        int slot = placement.slotOf(block);
        Placement.Range range = beyond(block, side);
        boolean findsRoom = !range.isEmpty()
                && placement.roomFor(block, placement.usualPart(block, range), side.opposite()) != Slots.NONE;
        // An earlier wave has been drained already, so it takes nothing by force.
        if (side == Side.USERS ? !range.isEmpty() : placement.gapIn(range, side) != Slots.NONE) {
            double cost = placement.homes().slotOf()[block] == slot
                    ? placement.homes().worth()[block]
                    : COST_OF_STRANGER;
            exits.add(new Exit(
                    block,
                    side,
                    placement.loads().relief(slot, block) / cost,
                    findsRoom,
                    placement.neighboursIn(slot, block, side.opposite())));
        }
    }

    /** The gap beside the wave, which {@link Repair} dissolves if it stays small. Where that is closed, the next best. */
    private int destination(int block, Side side) {
        Placement.Range range = beyond(block, side);
        Placement.Range usual = placement.usualPart(block, range);
        int beside = placement.slotOf(block) + (side == Side.USERS ? 1 : -1);
        return IntStream.of(
                        placement.slots().isClosed(beside) ? Slots.NONE : beside,
                        placement.roomFor(block, usual, Side.NEEDS),
                        placement.gapIn(range, Side.NEEDS),
                        placement.roomFor(block, range, Side.NEEDS),
                        range.last())
                .filter(slot -> slot != Slots.NONE)
                .findFirst()
                .orElseThrow();
    }

    private Placement.Range beyond(int block, Side side) {
        Placement.Range range = placement.range(block);
        int slot = placement.slotOf(block);
        return side == Side.USERS
                ? new Placement.Range(slot + 1, Math.min(range.last(), due[block]))
                : new Placement.Range(range.first(), slot - 1);
    }
}
