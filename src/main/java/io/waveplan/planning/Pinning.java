package io.waveplan.planning;

import io.waveplan.estate.Estate;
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
final class Pinning {
    private final Brief brief;

    private Pinning(Brief brief) {
        this.brief = brief;
    }

    /** Bends a plan to pins that it was made without. */
    static Plan bend(Plan plan) {
        return new Pinning(plan.brief()).repair(plan.places(), plan.brief().pins(), Repair.Mode.FIXED_NUMBERS);
    }

    /** Takes the earlier plan's steering, or null if the groups have changed, so that its pins' waves mean nothing. */
    static Plan repair(Estate estate, Brief brief, Places earlier, @Nullable Steering carried, Repair.Mode mode) {
        if (brief.pins().isEmpty()) {
            return Repair.of(brief, earlier, brief.bands(), brief.pins(), mode);
        }
        // Waves that are right as they are stay so, whatever pins have made of the ordering.
        if (mode == Repair.Mode.HOLD_STILL
                && carried != null
                && Rules.brokenBy(earlier, brief).isEmpty()) {
            Optional<Plan> same = attempt(() -> Repair.of(brief, earlier, brief.bindingBands(), brief.pins(), mode))
                    .filter(plan -> keepsNumbers(plan, brief.pins()));
            if (same.isPresent()) {
                return same.get();
            }
        }
        Steering steering = brief.options().steering();
        Set<Steering.Pin> old = carried == null ? Set.of() : Set.copyOf(carried.pins());
        Pins kept = Pins.of(
                brief.graph(),
                brief.finder(),
                steering.withPins(steering.pins().stream().filter(old::contains).toList()),
                steering);
        Plan plan = new Pinning(brief).withCarried(earlier, kept, mode);
        Map<Integer, Integer> numbers = new HashMap<>();
        kept.waveOf().forEach((object, wave) -> numbers.put(wave + 1, plan.waveOf(object) + 1));
        Steering renumbered = steering.withPins(steering.pins().stream()
                .map(pin -> old.contains(pin)
                        ? new Steering.Pin(pin.object(), numbers.getOrDefault(pin.wave(), pin.wave()))
                        : pin)
                .toList());
        Plan followed = renumbered.equals(steering)
                ? plan
                : new Plan(
                        new Brief(estate, brief.options().with(renumbered), renumbered), plan.waves(), plan.origin());
        return kept.waveOf().size() == brief.pins().waveOf().size() ? followed : bend(followed);
    }

    private Plan withCarried(Places earlier, Pins pins, Repair.Mode mode) {
        Plan free = repair(earlier, pins, mode);
        if (mode == Repair.Mode.JOIN_SMALL || keepsNumbers(free, pins)) {
            return free;
        }
        return attempt(() -> repair(earlier, pins, Repair.Mode.FIXED_NUMBERS))
                .filter(fixed -> moves(fixed, earlier) <= moves(free, earlier))
                .filter(fixed -> Rules.strays(fixed.places(), brief) <= Rules.strays(free.places(), brief))
                .orElse(free);
    }

    /** Holds the ordering if the pins allow it. */
    private Plan repair(Places earlier, Pins pins, Repair.Mode mode) {
        if (pins.isEmpty()) {
            return Repair.of(brief, earlier, brief.bands(), pins, mode);
        }
        return attempt(() -> Repair.of(brief, earlier, brief.bands(), pins, mode))
                .orElseGet(() -> Repair.of(brief, earlier, brief.bindingBands(), pins, mode));
    }

    private static boolean keepsNumbers(Plan plan, Pins pins) {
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

    private static long moves(Plan plan, Places earlier) {
        return IntStream.range(0, plan.graph().size())
                .filter(object -> earlier.waveOf()[object] != Places.NONE)
                .filter(object -> !earlier.keys()
                        .get(earlier.waveOf()[object])
                        .equals(plan.waves().get(plan.waveOf(object)).key()))
                .count();
    }
}
