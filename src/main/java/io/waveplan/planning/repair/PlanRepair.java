package io.waveplan.planning.repair;

import io.waveplan.graph.Digraph;
import io.waveplan.graph.EdgeDirection;
import io.waveplan.planning.partition.Condensation;
import io.waveplan.planning.partition.MultilevelPartitioner;
import io.waveplan.planning.partition.WeightedDag;
import io.waveplan.planning.plan.Plan;
import io.waveplan.planning.plan.WaveAssignment;
import io.waveplan.planning.problem.NodeWeights;
import io.waveplan.planning.problem.PlanningProblem;
import io.waveplan.planning.problem.PrecedenceRanks;
import io.waveplan.planning.steering.PinnedObjects;
import io.waveplan.planning.steering.SteeringException;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Arrays;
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
 * Makes right waves out of any others, and moves an object only where a rule forces it. It serves a re-plan, the check
 * of a plan made elsewhere, and the pins of a fresh plan.
 *
 * <ol>
 *   <li>A block leaves its wave if its band or a pin doesn't allow it there ({@link SlotWindows}), or for the sake of the
 *       order ({@link ForcedMoves}).
 *   <li>Those and the new ones join a neighbour's wave if it has room, and else a gap between waves ({@link WaveSlots}).
 *   <li>Waves above a limit shed members ({@link WaveRebalancer}).
 *   <li>What would be a small new wave is spread over waves with room, and each block that can go home does ({@link UndoNeedlessMoves}).
 *   <li>The {@link MultilevelPartitioner} makes waves of the gaps ({@link SlotsToWaves}).
 * </ol>
 */
public final class PlanRepair {
    private final PlanningProblem problem;
    private final SlotPlacement placement;
    private final WeightedDag dag;
    private final WaveSlots slots;

    /** What may become of the waves themselves. */
    public enum RepairMode {
        /** Waves are added and dropped where objects need that. */
        HOLD_STILL,
        /** Small waves are also joined with their neighbours, although that moves their objects. */
        JOIN_SMALL,
        /** Up to the last pin, no wave is added or dropped. */
        FIXED_NUMBERS
    }

    private PlanRepair(PlanningProblem problem, SlotPlacement placement) {
        this.problem = problem;
        this.placement = placement;
        this.dag = placement.dag();
        this.slots = placement.slots();
    }

    /**
     * Repairs the waves.
     *
     * @param ranks the bands to hold
     * @throws SteeringException if the pins can't hold
     */
    static Plan of(
            PlanningProblem problem,
            WaveAssignment earlier,
            PrecedenceRanks ranks,
            PinnedObjects pins,
            RepairMode mode) {
        PinConflicts conflicts = new PinConflicts(problem);
        int waveCount = earlier.keys().size();
        IntSet pinned = new IntOpenHashSet(pins.waveOf().values());
        IntStream.range(waveCount, pins.waveCount())
                .filter(wave -> !pinned.contains(wave))
                .findFirst()
                .ifPresent(wave -> {
                    throw conflicts.emptyWave(wave, waveCount);
                });
        Condensation condensation = Condensation.of(problem, earlier);

        BaselineSlots baseline =
                BaselineSlots.of(condensation, earlier, ranks, pins.waveCount(), mode == RepairMode.FIXED_NUMBERS);
        SlotWindows windows = new SlotWindows(condensation, ranks, baseline, pins, conflicts);
        int[] kept = baseline.slotOf().clone();
        Arrays.setAll(kept, block -> windows.allows(block, kept[block]) ? kept[block] : WaveSlots.NONE);
        ForcedMoves forced = ForcedMoves.of(condensation.dag(), kept, costsOfLeaving(condensation, baseline));
        forced.blocks().stream().forEach(block -> kept[block] = WaveSlots.NONE);

        SlotPlacement placement = new SlotPlacement(problem, condensation, baseline, windows);
        PlanRepair repair = new PlanRepair(problem, placement);
        repair.place(kept);
        WaveRebalancer.drain(placement, condensation.weights());
        repair.dissolveSmallGaps();
        UndoNeedlessMoves.run(placement, ranks);
        repair.fillWavesBeforePins().ifPresent(wave -> {
            throw conflicts.emptyWave(wave, waveCount);
        });
        SlotsToWaves assembly = new SlotsToWaves(problem, condensation, earlier);
        List<Plan.PlannedWave> waves;
        // A new wave that joins an old one can open the way home. Under fixed numbers, a return could empty a wave.
        do {
            waves = assembly.waves(placement, mode == RepairMode.JOIN_SMALL);
        } while (mode != RepairMode.FIXED_NUMBERS && UndoNeedlessMoves.run(placement, ranks));
        return new Plan(problem, waves, forced.fewest() ? Plan.PlanOrigin.REPAIRED : Plan.PlanOrigin.ROUGHLY_REPAIRED);
    }

    /** Of equally many objects, those of a wave that has to shed some anyway are the cheaper. */
    private static double[] costsOfLeaving(Condensation condensation, BaselineSlots baseline) {
        int[] home = baseline.slotOf();
        NodeWeights.WaveLoads loads =
                condensation.weights().emptyLoads(baseline.slots().count());
        IntStream.range(0, home.length)
                .filter(block -> home[block] != WaveSlots.NONE)
                .forEach(block -> loads.add(home[block], block));
        return IntStream.range(0, home.length)
                .mapToDouble(block -> baseline.worth()[block] * (home.length + 1d)
                        - (home[block] != WaveSlots.NONE && loads.isOver(home[block]) ? 1 : 0))
                .toArray();
    }

    private void place(int[] kept) {
        int[] due = ForcedMoves.dueSlots(
                dag,
                block -> kept[block] == WaveSlots.NONE ? placement.windows().last(block) : kept[block]);
        IntStream.range(0, kept.length)
                .filter(block -> kept[block] != WaveSlots.NONE)
                .forEach(block -> placement.put(block, kept[block]));
        for (int block = 0; block < kept.length; block++) {
            if (kept[block] == WaveSlots.NONE) {
                placement.put(
                        block,
                        slotFor(
                                block,
                                new SlotPlacement.SlotRange(
                                        placement.range(block).first(), due[block])));
            }
        }
    }

    private int slotFor(int block, SlotPlacement.SlotRange range) {
        SlotPlacement.SlotRange usual = placement.usualPart(block, range);
        int withNeeds = placement.fits(block, usual.first())
                ? placement.neighboursIn(usual.first(), block, EdgeDirection.NEEDS)
                : 0;
        int withUsers = placement.fits(block, usual.last())
                ? placement.neighboursIn(usual.last(), block, EdgeDirection.DEPENDENTS)
                : 0;
        if (withNeeds + withUsers > 0) {
            return withNeeds >= withUsers ? usual.first() : usual.last();
        }
        EdgeDirection towardsHome =
                placement.homes().slotOf()[block] > range.last() ? EdgeDirection.DEPENDENTS : EdgeDirection.NEEDS;
        int nearest = towardsHome == EdgeDirection.DEPENDENTS ? range.last() : range.first();
        return IntStream.of(
                        placement.gapIn(usual, EdgeDirection.DEPENDENTS),
                        placement.roomFor(block, usual, towardsHome),
                        placement.gapIn(range, EdgeDirection.NEEDS),
                        placement.roomFor(block, range, towardsHome),
                        nearest)
                .filter(slot -> slot != WaveSlots.NONE)
                .findFirst()
                .orElseThrow();
    }

    private void dissolveSmallGaps() {
        Digraph members = placement.members();
        Map<Integer, IntList> arrivals = new HashMap<>();
        for (int gap = slots.firstOpenGap(); gap < slots.count(); gap += 2) {
            int slot = gap;
            IntStream.concat(
                            members.targets(gap),
                            arrivals.getOrDefault(gap, IntList.of()).intStream())
                    .sorted()
                    .boxed()
                    .collect(Collectors.groupingBy(
                            block -> problem.ranks().segmentOfStage(dag.stage(block)),
                            TreeMap::new,
                            Collectors.toList()))
                    .values()
                    .stream()
                    .filter(blocks -> blocks.stream().mapToInt(dag::size).sum()
                            < problem.options().minSize())
                    .filter(blocks -> dissolve(blocks, slot))
                    .flatMap(List::stream)
                    .forEach(block -> arrivals.computeIfAbsent(placement.slotOf(block), first -> new IntArrayList())
                            .add((int) block));
        }
    }

    /** Moves all of the blocks out of their gap, or none: a few that stayed would make a still smaller wave. */
    private boolean dissolve(List<Integer> blocks, int gap) {
        for (int block : blocks) {
            moveToRoom(block, new SlotPlacement.SlotRange(0, gap - 1), EdgeDirection.NEEDS);
        }
        for (int at = blocks.size() - 1; at >= 0; at--) {
            if (placement.slotOf(blocks.get(at)) == gap) {
                moveToRoom(
                        blocks.get(at), new SlotPlacement.SlotRange(gap + 1, slots.count()), EdgeDirection.DEPENDENTS);
            }
        }
        boolean dissolved = blocks.stream().noneMatch(block -> placement.slotOf(block) == gap);
        if (!dissolved) {
            blocks.forEach(block -> placement.put(block, gap));
        }
        return dissolved;
    }

    private void moveToRoom(int block, SlotPlacement.SlotRange half, EdgeDirection towards) {
        int slot = placement.roomFor(
                block, placement.usualPart(block, placement.range(block)).within(half), towards);
        if (slot != WaveSlots.NONE) {
            placement.put(block, slot);
        }
    }

    /** An empty wave would change the numbers after it. Returns the first one for which no block can be spared. */
    private OptionalInt fillWavesBeforePins() {
        for (int wave = 0; wave < slots.pinnedWaves(); wave++) {
            int slot = WaveSlots.ofWave(wave);
            if (placement.loads().nodeCount(slot) == 0) {
                Optional<Integer> spared = IntStream.range(0, dag.nodeCount())
                        .filter(block -> placement.slotOf(block) >= slots.firstOpenGap()
                                || placement.loads().nodeCount(placement.slotOf(block)) > 1)
                        .filter(block -> placement.range(block).holds(slot))
                        .boxed()
                        .min(Comparator.comparingInt(block -> Math.abs(placement.slotOf(block) - slot)));
                if (spared.isEmpty()) {
                    return OptionalInt.of(wave);
                }
                placement.put(spared.get(), slot);
            }
        }
        return OptionalInt.empty();
    }
}
