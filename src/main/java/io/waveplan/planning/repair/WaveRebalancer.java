package io.waveplan.planning.repair;

import static java.util.Objects.requireNonNull;

import io.waveplan.graph.Digraph;
import io.waveplan.graph.EdgeDirection;
import io.waveplan.planning.partition.WeightedDag;
import io.waveplan.planning.problem.NodeWeights;
import io.waveplan.planning.steering.SteeringException;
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
final class WaveRebalancer {
    private static final double COST_OF_STRANGER = 1e-3;
    private static final Comparator<Eviction> BEST_FIRST = Comparator.comparingDouble(Eviction::gain)
            .thenComparing(Eviction::findsRoom)
            .thenComparing(Eviction::side)
            .thenComparingInt(exit -> -exit.neighboursLeft)
            .thenComparingInt(Eviction::block)
            .reversed();

    private final SlotPlacement placement;
    private final WeightedDag dag;

    /** See {@link Deadlines}. */
    private final int[] due;

    private final Map<EdgeDirection, int[]> heldBy = new EnumMap<>(EdgeDirection.class);

    /** A block that could leave its wave towards one side. */
    private record Eviction(int block, EdgeDirection side, double gain, boolean findsRoom, int neighboursLeft) {}

    private WaveRebalancer(SlotPlacement placement, NodeWeights weights) {
        this.placement = placement;

        dag = placement.dag();
        due = Deadlines.of(placement, weights);
        Stream.of(EdgeDirection.values()).forEach(side -> heldBy.put(side, new int[dag.nodeCount()]));
    }

    /** Throws {@link SteeringException} if the pins ask more of a wave than it holds. */
    static void drain(SlotPlacement placement, NodeWeights weights) {
        WaveRebalancer rebalancer = new WaveRebalancer(placement, weights);
        IntStream.range(0, rebalancer.due.length)
                .filter(block -> placement.slotOf(block) > rebalancer.due[block])
                .forEach(block -> placement.put(block, rebalancer.due[block]));
        Digraph members = placement.members();
        Map<Integer, IntList> arrivals = new HashMap<>();
        for (int wave = 0; wave < placement.slots().waveCount(); wave++) {
            int slot = WaveSlots.ofWave(wave);
            if (placement.loads().isOver(slot)) {
                rebalancer.peel(
                        slot,
                        IntStream.concat(
                                members.targets(slot),
                                arrivals.getOrDefault(slot, IntList.of()).intStream()),
                        arrivals);
            }
        }
    }

    private void peel(int slot, IntStream members, Map<Integer, IntList> arrivals) {
        PriorityQueue<Eviction> exits = new PriorityQueue<>(BEST_FIRST);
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
            Eviction exit = exits.remove();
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

    private void offer(int block, EdgeDirection side, PriorityQueue<Eviction> exits) {
        if (requireNonNull(heldBy.get(side))[block] > 0) {
            return;
        }
        int slot = placement.slotOf(block);
        SlotPlacement.SlotRange range = beyond(block, side);
        boolean findsRoom = !range.isEmpty()
                && placement.roomFor(block, placement.usualPart(block, range), side.opposite()) != WaveSlots.NONE;
        // An earlier wave has been drained already, so it takes nothing by force.
        if (side == EdgeDirection.DEPENDENTS ? !range.isEmpty() : placement.gapIn(range, side) != WaveSlots.NONE) {
            double cost = placement.homes().slotOf()[block] == slot
                    ? placement.homes().worth()[block]
                    : COST_OF_STRANGER;
            exits.add(new Eviction(
                    block,
                    side,
                    placement.loads().relief(slot, block) / cost,
                    findsRoom,
                    placement.neighboursIn(slot, block, side.opposite())));
        }
    }

    /** The gap beside the wave, which {@link PlanRepair} dissolves if it stays small. Where that is closed, the next best. */
    private int destination(int block, EdgeDirection side) {
        SlotPlacement.SlotRange range = beyond(block, side);
        SlotPlacement.SlotRange usual = placement.usualPart(block, range);
        int beside = placement.slotOf(block) + (side == EdgeDirection.DEPENDENTS ? 1 : -1);
        return IntStream.of(
                        placement.slots().isClosed(beside) ? WaveSlots.NONE : beside,
                        placement.roomFor(block, usual, EdgeDirection.NEEDS),
                        placement.gapIn(range, EdgeDirection.NEEDS),
                        placement.roomFor(block, range, EdgeDirection.NEEDS),
                        range.last())
                .filter(slot -> slot != WaveSlots.NONE)
                .findFirst()
                .orElseThrow();
    }

    private SlotPlacement.SlotRange beyond(int block, EdgeDirection side) {
        SlotPlacement.SlotRange range = placement.range(block);
        int slot = placement.slotOf(block);
        return side == EdgeDirection.DEPENDENTS
                ? new SlotPlacement.SlotRange(slot + 1, Math.min(range.last(), due[block]))
                : new SlotPlacement.SlotRange(range.first(), slot - 1);
    }
}
