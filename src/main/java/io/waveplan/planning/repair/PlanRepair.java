package io.waveplan.planning.repair;

import static java.util.Objects.requireNonNullElse;

import io.waveplan.estate.Estate;
import io.waveplan.planning.options.Pin;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.plan.Baseline;
import io.waveplan.planning.plan.Plan;
import io.waveplan.planning.plan.WaveAssignment;
import io.waveplan.planning.problem.PlanningProblem;
import io.waveplan.planning.repair.RepairPass.RepairMode;
import io.waveplan.planning.rules.RuleChecker;
import io.waveplan.planning.steering.PinnedObjects;
import io.waveplan.planning.steering.SteeringException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Turns waves that exist already into a valid plan, for a re-plan, the check of a plan made elsewhere, or the pins of a
 * fresh plan. A {@link RepairPass} moves the objects. This class decides which passes to try, which only pins make a
 * question: a new pin names a wave by its number, while one that is carried over from the baseline holds its object in
 * the wave that it was in, and keeps the number too unless that moves other objects.
 */
public final class PlanRepair {
    private final PlanningProblem problem;
    private final WaveAssignment earlier;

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
        PlanningProblem problem = new PlanningProblem(estate, options, baseline.optionsOrDefault());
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
        return repair.unchangedIfValid(mode)
                .orElseGet(() -> repair.withPins(
                        estate, Set.copyOf(baseline.optionsOrDefault().pins()), mode));
    }

    /** Waves that are valid as they are stay so, whatever pins have made of the ordering. */
    private Optional<Plan> unchangedIfValid(RepairMode mode) {
        if (mode != RepairMode.FEWEST_MOVES
                || !RuleChecker.violations(earlier, problem).isEmpty()) {
            return Optional.empty();
        }
        return attempt(() -> RepairPass.run(problem, earlier, problem.enforcedRanks(), problem.pins(), mode))
                .filter(plan -> keepsNumbers(plan, problem.pins()));
    }

    /** Repairs under the carried pins, gives those the numbers that their waves have then, and applies the new pins. */
    private Plan withPins(Estate estate, Set<Pin> carried, RepairMode mode) {
        PlanOptions options = problem.options();
        PinnedObjects kept = PinnedObjects.of(
                problem.graph(),
                problem.finder(),
                options.withPins(
                        options.pins().stream().filter(carried::contains).toList()),
                options);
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
                : new Plan(new PlanningProblem(estate, renumbered, renumbered), plan.waves(), plan.origin());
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
        Supplier<Plan> underAllRanks = () -> RepairPass.run(problem, earlier, problem.ranks(), pins, mode);
        return pins.isEmpty()
                ? underAllRanks.get()
                : attempt(underAllRanks)
                        .orElseGet(() -> RepairPass.run(problem, earlier, problem.enforcedRanks(), pins, mode));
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
        return pins.waveOf()
                .keySet()
                .intStream()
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
