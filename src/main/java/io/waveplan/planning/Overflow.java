package io.waveplan.planning;

import static java.util.Objects.requireNonNull;

import io.waveplan.graph.Digraph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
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

    /** See {@link Deadlines}. */
    private final int[] due;

    private final Map<Side, int[]> heldBy = new EnumMap<>(Side.class);

    /** A block that could leave its wave towards one side. */
    private record Exit(int block, Side side, double gain, boolean findsRoom, int neighboursLeft) {}

    private Overflow(Placement placement, Weights weights) {
        this.placement = placement;

        dag = placement.dag();
        due = Deadlines.of(placement, weights);
        Stream.of(Side.values()).forEach(side -> heldBy.put(side, new int[dag.nodeCount()]));
    }

    /** Throws {@link SteeringException} if the pins ask more of a wave than it holds. */
    static void drain(Placement placement, Weights weights) {
        Overflow overflow = new Overflow(placement, weights);
        IntStream.range(0, overflow.due.length)
                .filter(block -> placement.slotOf(block) > overflow.due[block])
                .forEach(block -> placement.put(block, overflow.due[block]));
        Digraph members = placement.members();
        Map<Integer, IntList> arrivals = new HashMap<>();
        for (int wave = 0; wave < placement.slots().waveCount(); wave++) {
            int slot = Slots.ofWave(wave);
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

    private void peel(int slot, IntStream members, Map<Integer, IntList> arrivals) {
        PriorityQueue<Exit> exits = new PriorityQueue<>(BEST_FIRST);
        members.forEach(block -> heldBy.forEach((side, holders) -> {
            holders[block] = placement.neighboursIn(slot, block, side);
            offer(block, side, exits);
        }));
        while (placement.loads().isOver(slot)) {
            if (exits.isEmpty()) {
                throw placement
                        .windows()
                        .overfull(placement.members().targets(slot).findFirst().orElseThrow(), slot);
            }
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
