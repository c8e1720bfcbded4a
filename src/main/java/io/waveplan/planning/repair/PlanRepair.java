package io.waveplan.planning.repair;

import static java.util.Objects.requireNonNullElse;

import io.waveplan.estate.Estate;
import io.waveplan.planning.options.Pin;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.partition.Condensation;
import io.waveplan.planning.plan.Baseline;
import io.waveplan.planning.plan.Plan;
import io.waveplan.planning.plan.WaveAssignment;
import io.waveplan.planning.problem.NodeWeights;
import io.waveplan.planning.problem.PlanningProblem;
import io.waveplan.planning.problem.PrecedenceRanks;
import io.waveplan.planning.repair.SlotPlacement.UndoNeedlessMoves;
import io.waveplan.planning.repair.SlotPlacement.WaveRebalancer;
import io.waveplan.planning.rules.RuleChecker;
import io.waveplan.planning.steering.PinnedObjects;
import io.waveplan.planning.steering.SteeringException;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Turns waves that exist already into a valid plan, and moves an object only where a rule forces it. It serves a
 * re-plan, the check of a plan made elsewhere, and the pins of a fresh plan. One pass moves the nodes of a
 * {@link Condensation} among {@link WaveSlots}:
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
 *
 * <p>Pins may take several passes. A new pin names a wave by its number. One that is carried over from the baseline
 * holds its object in the wave that it was in, and keeps the number too unless that moves other objects.
 */
public final class PlanRepair {
    private final PlanningProblem problem;
    private final WaveAssignment earlier;

    /** What may become of the waves themselves. */
    private enum RepairMode {
        /** Waves are added and dropped only where objects need that. */
        FEWEST_MOVES,
        /** Small waves are also joined with their neighbours, although that moves their objects. */
        JOIN_SMALL,
        /** Up to the last pin, no wave is added or dropped. */
        FIXED_NUMBERS
    }

    private PlanRepair(PlanningProblem problem, WaveAssignment earlier) {
        this.problem = problem;
        this.earlier = earlier;
    }

    /** Applies the pins to a plan that was made without them. */
    public static Plan applyPins(Plan plan) {
        return new PlanRepair(plan.problem(), plan.assignment())
                .keepingOrderingIfPossible(plan.problem().pins(), RepairMode.FIXED_NUMBERS);
    }

    /** Keeps the baseline's waves, and each object in its wave unless a rule forces it out. */
    public static Plan repair(Estate estate, PlanOptions options, Baseline baseline) {
        PlanningProblem problem = PlanningProblem.of(estate, options, baseline.optionsOrDefault());
        PlanRepair repair = new PlanRepair(problem, WaveAssignment.of(baseline, problem.graph()));
        PlanOptions earlierOptions = requireNonNullElse(baseline.options(), options);
        RepairMode mode =
                options.minSize() > earlierOptions.minSize() ? RepairMode.JOIN_SMALL : RepairMode.FEWEST_MOVES;
        if (problem.pins().isEmpty()) {
            return repair.keepingOrderingIfPossible(problem.pins(), mode);
        }
        // Once the groups have changed, the waves that the baseline's pins name mean nothing.
        if (!options.hasSameGroupsAs(earlierOptions)) {
            return repair.withPins(estate, Set.of(), mode);
        }
        Set<Pin> carried = Set.copyOf(baseline.optionsOrDefault().pins());
        return repair.unchangedIfValid(mode).orElseGet(() -> repair.withPins(estate, carried, mode));
    }

    /** Waves that are valid as they are stay so, whatever pins have made of the ordering. */
    private Optional<Plan> unchangedIfValid(RepairMode mode) {
        if (mode != RepairMode.FEWEST_MOVES
                || !RuleChecker.violations(earlier, problem).isEmpty()) {
            return Optional.empty();
        }
        return attempt(() -> pass(problem.enforcedRanks(), problem.pins(), mode))
                .filter(plan -> keepsNumbers(plan, problem.pins()));
    }

    /** Repairs under the carried pins, gives those the numbers that their waves have then, and applies the new pins. */
    private Plan withPins(Estate estate, Set<Pin> carried, RepairMode mode) {
        PlanOptions options = problem.options();
        List<Pin> stillCarried =
                options.pins().stream().filter(carried::contains).toList();
        PinnedObjects kept =
                PinnedObjects.of(problem.graph(), problem.finder(), options.withPins(stillCarried), options);
        Plan plan = keepingNumbersIfFree(kept, mode);

        Map<Integer, Integer> numbers = new HashMap<>();
        kept.waveOf().forEach((object, wave) -> numbers.put(wave + 1, plan.waveOf(object) + 1));
        PlanOptions renumbered = options.withPins(options.pins().stream()
                .map(pin -> carried.contains(pin)
                        ? new Pin(pin.object(), numbers.getOrDefault(pin.wave(), pin.wave()))
                        : pin)
                .toList());
        Plan withNumbers = renumbered.equals(options)
                ? plan
                : new Plan(PlanningProblem.of(estate, renumbered, renumbered), plan.waves(), plan.origin());
        return kept.waveOf().size() == problem.pins().waveOf().size() ? withNumbers : applyPins(withNumbers);
    }

    private Plan keepingNumbersIfFree(PinnedObjects pins, RepairMode mode) {
        Plan free = keepingOrderingIfPossible(pins, mode);
        if (mode == RepairMode.JOIN_SMALL || keepsNumbers(free, pins)) {
            return free;
        }
        return attempt(() -> keepingOrderingIfPossible(pins, RepairMode.FIXED_NUMBERS))
                .filter(fixed -> countMoves(fixed) <= countMoves(free))
                .filter(fixed -> RuleChecker.countOutOfOrder(fixed) <= RuleChecker.countOutOfOrder(free))
                .orElse(free);
    }

    private Plan keepingOrderingIfPossible(PinnedObjects pins, RepairMode mode) {
        Supplier<Plan> underAllRanks = () -> pass(problem.ranks(), pins, mode);
        return pins.isEmpty()
                ? underAllRanks.get()
                : attempt(underAllRanks).orElseGet(() -> pass(problem.enforcedRanks(), pins, mode));
    }

    /** Repairs under the given ranks and pins, which may be fewer than the problem's. It throws if the pins can't hold. */
    private Plan pass(PrecedenceRanks ranks, PinnedObjects pins, RepairMode mode) {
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

        SlotPlacement placement = new SlotPlacement(problem, condensation, slots, windows);
        placement.placeAll(kept);
        placement.new WaveRebalancer().run();
        placement.dissolveSmallGaps();
        UndoNeedlessMoves undo = placement.new UndoNeedlessMoves(ranks);
        undo.run();
        placement.fillWavesBeforePins().ifPresent(wave -> {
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

    private long countMoves(Plan plan) {
        return IntStream.range(0, plan.graph().size())
                .filter(object -> earlier.waveOf()[object] != WaveAssignment.NONE)
                .filter(object -> !earlier.keys()
                        .get(earlier.waveOf()[object])
                        .equals(plan.waves().get(plan.waveOf(object)).key()))
                .count();
    }

    private static boolean keepsNumbers(Plan plan, PinnedObjects pins) {
        return pins.objects()
                .allMatch(object -> plan.waveOf(object) == pins.waveOf().get(object));
    }

    /** Only trying tells whether pins can hold. */
    private static Optional<Plan> attempt(Supplier<Plan> repair) {
        try {
            return Optional.of(repair.get());
        } catch (SteeringException e) {
            return Optional.empty();
        }
    }
}
