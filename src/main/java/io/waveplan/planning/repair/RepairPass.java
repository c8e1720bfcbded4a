package io.waveplan.planning.repair;

import static io.waveplan.graph.EdgeDirection.DEPENDENTS;
import static io.waveplan.graph.EdgeDirection.NEEDS;

import io.waveplan.graph.Digraph;
import io.waveplan.graph.EdgeDirection;
import io.waveplan.planning.partition.Condensation;
import io.waveplan.planning.partition.WeightedDag;
import io.waveplan.planning.plan.Plan;
import io.waveplan.planning.plan.WaveAssignment;
import io.waveplan.planning.problem.NodeWeights;
import io.waveplan.planning.problem.PlanningProblem;
import io.waveplan.planning.problem.PrecedenceRanks;
import io.waveplan.planning.repair.WaveSlots.SlotRange;
import io.waveplan.planning.steering.PinnedObjects;
import io.waveplan.planning.steering.SteeringException;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Makes valid waves out of any others, and moves an object only where a rule forces it. It moves the nodes of a
 * {@link Condensation} among {@link WaveSlots}.
 *
 * <ol>
 *   <li>A node leaves its wave if its rank or a pin doesn't allow it there ({@link SlotWindows}), or for the sake of
 *       the needs ({@link ForcedMoves}).
 *   <li>Those and the new ones join a neighbour's wave if it has room, and else a gap between waves.
 *   <li>Waves above a limit shed members ({@link WaveRebalancer}).
 *   <li>What would be a small new wave is spread over waves with room, and each node that can return to its wave does
 *       ({@link UndoNeedlessMoves}).
 *   <li>The gaps are partitioned into new waves ({@link SlotsToWaves}).
 * </ol>
 */
final class RepairPass {
    private final PlanningProblem problem;
    private final WeightedDag dag;
    private final WaveSlots slots;
    private final SlotWindows windows;
    private final SlotPlacement placement;

    /** What may become of the waves themselves. */
    enum RepairMode {
        /** Waves are added and dropped only where objects need that. */
        FEWEST_MOVES,
        /** Small waves are also joined with their neighbours, although that moves their objects. */
        JOIN_SMALL,
        /** Up to the last pin, no wave is added or dropped. */
        FIXED_NUMBERS
    }

    private RepairPass(PlanningProblem problem, Condensation condensation, WaveSlots slots, SlotWindows windows) {
        this.problem = problem;
        this.dag = condensation.dag();
        this.slots = slots;
        this.windows = windows;
        this.placement = new SlotPlacement(problem, condensation, slots, windows);
    }

    /**
     * Repairs the waves under the given ranks and pins, which may be fewer than the problem's.
     *
     * @throws SteeringException if the pins can't hold
     */
    static Plan run(
            PlanningProblem problem,
            WaveAssignment earlier,
            PrecedenceRanks ranks,
            PinnedObjects pins,
            RepairMode mode) {
        PinConflicts conflicts = new PinConflicts(problem);
        int waveCount = earlier.keys().size();
        IntSet pinnedWaves = new IntOpenHashSet(pins.waveOf().values());
        for (int wave = waveCount; wave < pins.waveCount(); wave++) {
            if (!pinnedWaves.contains(wave)) {
                throw conflicts.emptyWave(wave, waveCount);
            }
        }

        Condensation condensation = Condensation.forRepair(problem, earlier.positionOf());
        WaveSlots slots =
                new WaveSlots(condensation, earlier, ranks, pins.waveCount(), mode == RepairMode.FIXED_NUMBERS);
        SlotWindows windows = new SlotWindows(condensation, ranks, slots, pins, conflicts);
        int[] kept = IntStream.range(0, condensation.dag().nodeCount())
                .map(node -> windows.allows(node, slots.baselineSlot(node)) ? slots.baselineSlot(node) : WaveSlots.NONE)
                .toArray();
        ForcedMoves forced = ForcedMoves.of(condensation.dag(), kept, costsOfLeaving(condensation, slots));
        forced.nodes().stream().forEach(node -> kept[node] = WaveSlots.NONE);

        RepairPass pass = new RepairPass(problem, condensation, slots, windows);
        SlotPlacement placement = pass.placement;
        pass.placeAll(kept);
        WaveRebalancer.rebalance(placement, condensation, slots, windows);
        pass.dissolveSmallGaps();
        UndoNeedlessMoves undo = new UndoNeedlessMoves(placement, condensation.dag(), ranks, slots, windows);
        undo.run();
        pass.fillWavesBeforePins().ifPresent(wave -> {
            throw conflicts.emptyWave(wave, waveCount);
        });

        SlotsToWaves builder = new SlotsToWaves(problem, condensation, earlier, slots, placement);
        List<Plan.PlannedWave> waves;
        // A new wave that joins an old one can let a node return. Under fixed numbers, a return could empty a wave.
        do {
            waves = builder.waves(mode == RepairMode.JOIN_SMALL);
        } while (mode != RepairMode.FIXED_NUMBERS && undo.run());
        return new Plan(problem, waves, forced.minimal() ? Plan.PlanOrigin.REPAIRED : Plan.PlanOrigin.ROUGHLY_REPAIRED);
    }

    /** Of equally many objects, those of a wave that has to shed some anyway are the cheaper. */
    private static double[] costsOfLeaving(Condensation condensation, WaveSlots slots) {
        int nodeCount = condensation.dag().nodeCount();
        NodeWeights.WaveLoads loads = condensation.weights().emptyLoads(slots.count());
        IntStream.range(0, nodeCount)
                .filter(slots::isInBaseline)
                .forEach(node -> loads.add(slots.baselineSlot(node), node));
        return IntStream.range(0, nodeCount)
                .mapToDouble(node -> slots.moveCost(node) * (nodeCount + 1d)
                        - (slots.isInBaseline(node) && loads.isOver(slots.baselineSlot(node)) ? 1 : 0))
                .toArray();
    }

    private void placeAll(int[] kept) {
        int[] deadlines =
                ForcedMoves.deadlines(dag, node -> kept[node] == WaveSlots.NONE ? windows.last(node) : kept[node]);
        IntStream.range(0, kept.length)
                .filter(node -> kept[node] != WaveSlots.NONE)
                .forEach(node -> placement.put(node, kept[node]));
        for (int node = 0; node < kept.length; node++) {
            if (kept[node] == WaveSlots.NONE) {
                SlotRange range = new SlotRange(placement.range(node).first(), deadlines[node]);
                placement.put(node, slotFor(node, range));
            }
        }
    }

    private int slotFor(int node, SlotRange range) {
        SlotRange preferred = placement.preferredPart(node, range);
        int first = preferred.first();
        int last = preferred.last();
        int withNeeds = placement.fits(node, first) ? placement.neighboursIn(first, node, NEEDS) : 0;
        int withDependents = placement.fits(node, last) ? placement.neighboursIn(last, node, DEPENDENTS) : 0;
        if (withNeeds + withDependents > 0) {
            return withNeeds >= withDependents ? first : last;
        }
        EdgeDirection towardsBaseline = slots.baselineSlot(node) > range.last() ? DEPENDENTS : NEEDS;
        return WaveSlots.firstFound(
                slots.openGapIn(preferred, DEPENDENTS),
                placement.roomFor(node, preferred, towardsBaseline),
                slots.openGapIn(range, NEEDS),
                placement.roomFor(node, range, towardsBaseline),
                towardsBaseline == DEPENDENTS ? range.last() : range.first());
    }

    private void dissolveSmallGaps() {
        Digraph members = placement.members();
        Map<Integer, IntList> arrivals = new HashMap<>();
        for (int gap = slots.firstOpenGap(); gap < slots.count(); gap += 2) {
            Map<Integer, List<Integer>> byClass = IntStream.concat(
                            members.targets(gap),
                            arrivals.getOrDefault(gap, IntList.of()).intStream())
                    .sorted()
                    .boxed()
                    .collect(Collectors.groupingBy(
                            node -> problem.ranks().classOfStage(dag.stage(node)), TreeMap::new, Collectors.toList()));
            for (List<Integer> nodes : byClass.values()) {
                if (nodes.stream().mapToInt(dag::size).sum() < problem.options().minSize() && dissolve(nodes, gap)) {
                    for (int node : nodes) {
                        arrivals.computeIfAbsent(placement.slotOf(node), unused -> new IntArrayList())
                                .add(node);
                    }
                }
            }
        }
    }

    /** Moves all of the nodes out of their gap, or none: a few that stayed would make a still smaller wave. */
    private boolean dissolve(List<Integer> nodes, int gap) {
        for (int node : nodes) {
            moveToRoom(node, new SlotRange(0, gap - 1), NEEDS);
        }
        for (int at = nodes.size() - 1; at >= 0; at--) {
            if (placement.slotOf(nodes.get(at)) == gap) {
                moveToRoom(nodes.get(at), new SlotRange(gap + 1, slots.count()), DEPENDENTS);
            }
        }
        boolean dissolved = nodes.stream().noneMatch(node -> placement.slotOf(node) == gap);
        if (!dissolved) {
            nodes.forEach(node -> placement.put(node, gap));
        }
        return dissolved;
    }

    private void moveToRoom(int node, SlotRange half, EdgeDirection towards) {
        SlotRange range = placement.preferredPart(node, placement.range(node)).intersect(half);
        int slot = placement.roomFor(node, range, towards);
        if (slot != WaveSlots.NONE) {
            placement.put(node, slot);
        }
    }

    /** An empty wave would change the numbers after it. Returns the first one for which no node can be spared. */
    private OptionalInt fillWavesBeforePins() {
        for (int wave = 0; wave < slots.fixedWaves(); wave++) {
            int slot = WaveSlots.ofWave(wave);
            if (placement.loads().nodeCount(slot) == 0) {
                Optional<Integer> spared = IntStream.range(0, dag.nodeCount())
                        .filter(node -> placement.slotOf(node) >= slots.firstOpenGap()
                                || placement.loads().nodeCount(placement.slotOf(node)) > 1)
                        .filter(node -> placement.range(node).contains(slot))
                        .boxed()
                        .min(Comparator.comparingInt(node -> Math.abs(placement.slotOf(node) - slot)));
                if (spared.isEmpty()) {
                    return OptionalInt.of(wave);
                }
                placement.put(spared.get(), slot);
            }
        }
        return OptionalInt.empty();
    }
}
