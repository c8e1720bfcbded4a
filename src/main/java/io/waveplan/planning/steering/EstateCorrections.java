package io.waveplan.planning.steering;

import io.waveplan.estate.Estate;
import io.waveplan.estate.Exclusion;
import io.waveplan.estate.Relations;
import io.waveplan.estate.Unit;
import io.waveplan.planning.options.NamedEdge;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.steering.SteeringException.SteeringFault;
import it.unimi.dsi.fastutil.ints.IntIntPair;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * An estate after the steering has taken objects out, and ignored and added needs. Its units keep their numbers.
 *
 * @param excluded the units that each pattern took out
 * @param added the needs that were added, as pairs of units
 * @param effectiveSteering the steering without the edges that an earlier plan had, and that no longer fit the estate
 */
public record EstateCorrections(
        Estate estate, List<PatternMatches> excluded, List<IntIntPair> added, PlanOptions effectiveSteering) {
    private static final Relations ADDED = Relations.of("ADDED");

    public static EstateCorrections of(Estate given, UnitFinder finder, PlanOptions options, PlanOptions earlier) {
        List<NamedEdge> stillIgnored = new ArrayList<>();
        List<NamedEdge> stillAdded = new ArrayList<>();
        Set<IntIntPair> ignored = new HashSet<>();
        Set<NamedEdge> carried = new HashSet<>(earlier.ignoreEdges());
        for (NamedEdge edge : options.ignoreEdges()) {
            List<IntIntPair> found = carried.contains(edge) && !findsBothEnds(finder, edge)
                    ? List.of()
                    : statedNeeds(given, finder, edge);
            if (found.isEmpty() && !carried.contains(edge)) {
                throw new SteeringException(
                        SteeringFault.UNKNOWN_OBJECT,
                        "ignoreEdges",
                        "In ignoreEdges, '%s' has no direct need for '%s'. 'from' is the object that has the need."
                                .formatted(edge.from(), edge.to()));
            }
            if (!found.isEmpty()) {
                stillIgnored.add(edge);
                ignored.addAll(found);
            }
        }
        carried = new HashSet<>(earlier.addEdges());
        Set<IntIntPair> added = new LinkedHashSet<>();
        for (NamedEdge edge : options.addEdges()) {
            if (!carried.contains(edge) || findsBothEnds(finder, edge)) {
                stillAdded.add(edge);
                added.add(toAdd(given, finder, edge, ignored));
            }
        }
        List<PatternMatches> excluded = PatternMatches.all(options.exclude(), given.units(), Unit::isPlanned);
        Estate estate = ignored.isEmpty() && added.isEmpty() ? given : given.withEdges(added, ADDED, ignored);
        return new EstateCorrections(
                without(PatternMatches.union(excluded), estate),
                excluded,
                List.copyOf(added),
                options.withEdges(stillIgnored, stillAdded));
    }

    private static boolean findsBothEnds(UnitFinder finder, NamedEdge edge) {
        return finder.findsAny(edge.from()) && finder.findsAny(edge.to());
    }

    private static List<IntIntPair> statedNeeds(Estate estate, UnitFinder finder, NamedEdge edge) {
        IntList dependents = finder.requireOneOrMatches("ignoreEdges", edge.from());
        IntSet needed = new IntOpenHashSet(finder.requireOneOrMatches("ignoreEdges", edge.to()));
        return dependents
                .intStream()
                .boxed()
                .flatMap(dependent -> IntStream.range(estate.firstEdge(dependent), estate.endEdge(dependent))
                        .map(estate::target)
                        .filter(needed::contains)
                        .mapToObj(target -> IntIntPair.of(dependent, target)))
                .toList();
    }

    private static IntIntPair toAdd(Estate estate, UnitFinder finder, NamedEdge edge, Set<IntIntPair> ignored) {
        IntIntPair pair =
                IntIntPair.of(finder.requireOne("addEdges", edge.from()), finder.requireOne("addEdges", edge.to()));
        if (pair.leftInt() == pair.rightInt()) {
            throw SteeringException.contradiction(
                    "addEdges",
                    "'%s' and '%s' are one object, which can't come before itself.".formatted(edge.from(), edge.to()),
                    List.of(estate.unit(pair.leftInt())),
                    "Correct one of the names.");
        }
        if (ignored.contains(pair)) {
            throw SteeringException.contradiction(
                    "addEdges",
                    "The need of '%s' for '%s' is both added and ignored.".formatted(edge.from(), edge.to()),
                    List.of(estate.unit(pair.leftInt()), estate.unit(pair.rightInt())),
                    "Remove it from one list.");
        }
        return pair;
    }

    private static Estate without(BitSet units, Estate estate) {
        if (units.isEmpty()) {
            return estate;
        }
        Set<String> ids =
                units.stream().mapToObj(unit -> estate.unit(unit).id()).collect(Collectors.toSet());
        Estate rest = estate.withUnits(unit -> ids.contains(unit.id()) ? unit.excluded(Exclusion.EXCLUDED) : unit);
        if (rest.units().stream().noneMatch(Unit::isPlanned)) {
            throw SteeringException.contradiction(
                    "exclude",
                    "exclude matches every object, which leaves nothing to plan.",
                    List.of(),
                    "Narrow its patterns.");
        }
        return rest;
    }
}
