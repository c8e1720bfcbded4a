package io.waveplan.planning.steering;

import static java.util.Objects.requireNonNull;

import io.waveplan.estate.Unit;
import io.waveplan.graph.ObjectGraph;
import io.waveplan.planning.options.Pin;
import io.waveplan.planning.options.PlanOptions;
import it.unimi.dsi.fastutil.ints.Int2IntAVLTreeMap;
import it.unimi.dsi.fastutil.ints.Int2IntSortedMap;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The objects that a user holds in given waves.
 *
 * @param waveOf the pinned objects in ascending order, each with its wave, from 0
 * @param effectivePins the pins that aren't obsolete. One is if an earlier plan had it, and its object is no longer planned
 */
public record PinnedObjects(Int2IntSortedMap waveOf, List<Pin> effectivePins) {
    public static final String FIELD = "pins";

    public static PinnedObjects of(ObjectGraph graph, UnitFinder finder, PlanOptions options, PlanOptions earlier) {
        Int2IntSortedMap waveOf = new Int2IntAVLTreeMap();
        List<Pin> effective = new ArrayList<>();
        Set<Pin> carried = new HashSet<>(earlier.pins());
        for (Pin pin : options.pins()) {
            IntList units = carried.contains(pin) && !finder.findsAny(pin.object())
                    ? IntList.of()
                    : finder.requireOneOrMatches(FIELD, pin.object());
            int[] objects = units.intStream()
                    .map(graph::objectOf)
                    .filter(object -> object >= 0)
                    .toArray();
            if (objects.length == 0 && !carried.contains(pin)) {
                Unit unit = graph.estate().unit(units.getInt(0));
                String reason = requireNonNull(unit.exclusion()).word();
                String cause = "%s is pinned, but isn't planned (%s)."
                        .formatted(unit.name().qualified(), reason);
                throw SteeringException.contradiction(
                        FIELD, cause, List.of(unit), "Remove the pin, or bring the object into the plan.");
            }
            if (objects.length > 0) {
                effective.add(pin);
            }
            for (int object : objects) {
                int other = waveOf.computeIfAbsent(object, first -> pin.wave() - 1) + 1;
                if (other != pin.wave()) {
                    String cause = "%s is pinned to wave %d and to wave %d."
                            .formatted(graph.nameOf(object), other, pin.wave());
                    throw SteeringException.contradiction(FIELD, cause, List.of(graph.unit(object)), "Remove one pin.");
                }
            }
        }
        return new PinnedObjects(waveOf, effective);
    }

    public boolean isEmpty() {
        return waveOf.isEmpty();
    }

    public IntStream objects() {
        return waveOf.keySet().intStream();
    }

    public boolean contains(int object) {
        return waveOf.containsKey(object);
    }

    /** How many waves there have to be: up to the last that holds a pin. */
    public int waveCount() {
        return waveOf.values().intStream().max().orElse(-1) + 1;
    }
}
