package io.waveplan.planning.repair;

import io.waveplan.estate.Estate;
import io.waveplan.planning.options.Pin;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.plan.Plan;
import io.waveplan.planning.plan.WaveAssignment;
import io.waveplan.planning.problem.PlanningProblem;
import io.waveplan.planning.rules.RuleChecker;
import io.waveplan.planning.steering.PinnedObjects;
import io.waveplan.planning.steering.SteeringException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Repairs a plan that has pins. A new pin names a wave by its number. One that is carried over holds its object in the
 * wave that it was in, and keeps the number too unless that costs other objects their places.
 */
public final class PinRepair {
    private final PlanningProblem problem;

    private PinRepair(PlanningProblem problem) {
        this.problem = problem;
    }

    /** Bends a plan to pins that it was made without. */
    public static Plan bend(Plan plan) {
        return new PinRepair(plan.problem())
                .repair(plan.assignment(), plan.problem().pins(), PlanRepair.RepairMode.FIXED_NUMBERS);
    }

    /** Takes the earlier plan's steering, or null if the groups have changed, so that its pins' waves mean nothing. */
    public static Plan repair(
            Estate estate,
            PlanningProblem problem,
            WaveAssignment earlier,
            @Nullable PlanOptions carried,
            PlanRepair.RepairMode mode) {
        if (problem.pins().isEmpty()) {
            return PlanRepair.of(problem, earlier, problem.ranks(), problem.pins(), mode);
        }
        // Waves that are right as they are stay so, whatever pins have made of the ordering.
        if (mode == PlanRepair.RepairMode.HOLD_STILL
                && carried != null
                && RuleChecker.violations(earlier, problem).isEmpty()) {
            Optional<Plan> same = attempt(
                            () -> PlanRepair.of(problem, earlier, problem.enforcedRanks(), problem.pins(), mode))
                    .filter(plan -> keepsNumbers(plan, problem.pins()));
            if (same.isPresent()) {
                return same.get();
            }
        }
        PlanOptions steering = problem.options();
        Set<Pin> old = carried == null ? Set.of() : Set.copyOf(carried.pins());
        PinnedObjects kept = PinnedObjects.of(
                problem.graph(),
                problem.finder(),
                steering.withPins(steering.pins().stream().filter(old::contains).toList()),
                steering);
        Plan plan = new PinRepair(problem).withCarried(earlier, kept, mode);
        Map<Integer, Integer> numbers = new HashMap<>();
        kept.waveOf().forEach((object, wave) -> numbers.put(wave + 1, plan.waveOf(object) + 1));
        PlanOptions renumbered = steering.withPins(steering.pins().stream()
                .map(pin ->
                        old.contains(pin) ? new Pin(pin.object(), numbers.getOrDefault(pin.wave(), pin.wave())) : pin)
                .toList());
        Plan followed = renumbered.equals(steering)
                ? plan
                : new Plan(new PlanningProblem(estate, renumbered, renumbered), plan.waves(), plan.origin());
        return kept.waveOf().size() == problem.pins().waveOf().size() ? followed : bend(followed);
    }

    private Plan withCarried(WaveAssignment earlier, PinnedObjects pins, PlanRepair.RepairMode mode) {
        Plan free = repair(earlier, pins, mode);
        if (mode == PlanRepair.RepairMode.JOIN_SMALL || keepsNumbers(free, pins)) {
            return free;
        }
        return attempt(() -> repair(earlier, pins, PlanRepair.RepairMode.FIXED_NUMBERS))
                .filter(fixed -> moves(fixed, earlier) <= moves(free, earlier))
                .filter(fixed -> RuleChecker.countOutOfOrder(fixed.assignment(), problem)
                        <= RuleChecker.countOutOfOrder(free.assignment(), problem))
                .orElse(free);
    }

    /** Holds the ordering if the pins allow it. */
    private Plan repair(WaveAssignment earlier, PinnedObjects pins, PlanRepair.RepairMode mode) {
        if (pins.isEmpty()) {
            return PlanRepair.of(problem, earlier, problem.ranks(), pins, mode);
        }
        return attempt(() -> PlanRepair.of(problem, earlier, problem.ranks(), pins, mode))
                .orElseGet(() -> PlanRepair.of(problem, earlier, problem.enforcedRanks(), pins, mode));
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

    private static long moves(Plan plan, WaveAssignment earlier) {
        return IntStream.range(0, plan.graph().size())
                .filter(object -> earlier.waveOf()[object] != WaveAssignment.NONE)
                .filter(object -> !earlier.keys()
                        .get(earlier.waveOf()[object])
                        .equals(plan.waves().get(plan.waveOf(object)).key()))
                .count();
    }
}
