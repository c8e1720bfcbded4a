package io.waveplan.planning.steering;

import io.waveplan.estate.Estate;
import io.waveplan.estate.Name;
import io.waveplan.estate.Unit;
import io.waveplan.planning.steering.SteeringException.SteeringFault;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArraySet;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** Finds the units of an estate that a user's text stands for. It is safe for many threads. */
public final class UnitFinder {
    private static final int SUGGESTIONS = 3;
    private static final int CANDIDATES_SHOWN = 5;
    private static final int LONGEST_COMPARED = 200;

    private final Estate estate;
    /** Sorted pairs of a hash and a unit: a tenth of the memory of a map of the names. */
    private long @Nullable [] idIndex;

    private long @Nullable [] nameIndex;

    private record SimilarName(int distance, String name) {}

    public UnitFinder(Estate estate) {
        this.estate = estate;
    }

    public IntList withId(String id) {
        return lookUp(idIndex(), id, unit -> unit.id().equals(id));
    }

    /** The units of that name or suffix of a name. The exact spelling wins over others, and a planned unit over others. */
    public IntList named(String name) {
        String folded = new NamePattern(name).folded();
        String exact = Name.unquote(name.strip());
        IntList found =
                lookUp(nameIndex(), folded, unit -> NamePattern.namesOf(unit).contains(folded));
        found = preferring(found, unit -> Name.unquote(unit.name().qualified()).equals(exact));
        found = preferring(found, unit -> Name.unquote(unit.name().qualified()).endsWith("." + exact));
        return preferring(found, Unit::isPlanned);
    }

    /** The unit with that id; else those of that name. */
    public IntList withIdOrName(String text) {
        IntList found = withId(text);
        return found.isEmpty() ? named(text) : found;
    }

    /**
     * The one unit with that id or name.
     *
     * @throws SteeringException if there is none, or several
     */
    public int requireOne(String field, String text) {
        IntList found = withIdOrName(text);
        if (found.isEmpty()) {
            throw unknown(field, text);
        }
        if (found.size() > 1) {
            throw new SteeringException(
                    SteeringFault.AMBIGUOUS_NAME,
                    field,
                    "%s: '%s' fits %d objects: %s. Give the full name or the id."
                            .formatted(field, text, found.size(), describe(found)));
        }
        return found.getInt(0);
    }

    /** Like {@link #requireOne}, but a text with {@code *} or {@code ?} stands for all that it matches. */
    public IntList requireOneOrMatches(String field, String text) {
        if (!NamePattern.hasWildcard(text) || !withId(text).isEmpty()) {
            return IntList.of(requireOne(field, text));
        }
        NamePattern pattern = new NamePattern(text);
        IntList found = IntArrayList.toList(IntStream.range(0, estate.units().size())
                .filter(unit -> pattern.matchesAny(NamePattern.namesOf(estate.unit(unit)))));
        if (found.isEmpty()) {
            throw unknown(field, text);
        }
        return found;
    }

    public String describe(IntList candidates) {
        return candidates
                .intStream()
                .limit(CANDIDATES_SHOWN)
                .mapToObj(estate::unit)
                .map(unit -> "%s (%s, id %s)"
                        .formatted(unit.name().qualified(), unit.type().category(), unit.id()))
                .collect(Collectors.joining(", ", "", candidates.size() > CANDIDATES_SHOWN ? " and more" : ""));
    }

    /** The names of planned units that are most like the text. It reads every name. */
    public String nearestNames(String text) {
        String wanted = StringUtils.left(new NamePattern(text).folded().replace("*", ""), LONGEST_COMPARED);
        TreeSet<SimilarName> nearest =
                new TreeSet<>(Comparator.comparingInt(SimilarName::distance).thenComparing(SimilarName::name));
        for (Unit unit : estate.units()) {
            // A bound lets the library give up early on a name that can't be among the nearest.
            LevenshteinDistance bounded = nearest.size() < SUGGESTIONS
                    ? LevenshteinDistance.getDefaultInstance()
                    : new LevenshteinDistance(Math.max(0, nearest.last().distance - 1));
            NamePattern.namesOf(unit).stream()
                    .filter(name -> unit.isPlanned())
                    .mapToInt(name -> bounded.apply(wanted, name))
                    .filter(distance -> distance >= 0)
                    .min()
                    .ifPresent(distance ->
                            nearest.add(new SimilarName(distance, unit.name().qualified())));
            if (nearest.size() > SUGGESTIONS) {
                nearest.pollLast();
            }
        }
        return nearest.stream().map(SimilarName::name).collect(Collectors.joining(", "));
    }

    boolean findsAny(String text) {
        return !withIdOrName(text).isEmpty()
                || (NamePattern.hasWildcard(text)
                        && estate.units().stream()
                                .map(NamePattern::namesOf)
                                .anyMatch(new NamePattern(text)::matchesAny));
    }

    private SteeringException unknown(String field, String text) {
        return new SteeringException(
                SteeringFault.UNKNOWN_OBJECT,
                field,
                "%s: '%s' is no object of the estate. The nearest names are %s."
                        .formatted(field, text, nearestNames(text)));
    }

    private IntList preferring(IntList found, Predicate<Unit> test) {
        IntList better = IntArrayList.toList(found.intStream().filter(unit -> test.test(estate.unit(unit))));
        return better.isEmpty() ? found : better;
    }

    private IntList lookUp(long[] index, String key, Predicate<Unit> test) {
        IntList found = new IntArrayList();
        int start = Arrays.binarySearch(index, (long) key.hashCode() << Integer.SIZE);
        for (int at = start < 0 ? -start - 1 : start;
                at < index.length && index[at] >> Integer.SIZE == key.hashCode();
                at++) {
            if (test.test(estate.unit((int) index[at]))) {
                found.add((int) index[at]);
            }
        }
        return found;
    }

    private synchronized long[] idIndex() {
        idIndex = idIndex != null ? idIndex : index(unit -> List.of(unit.id()));
        return idIndex;
    }

    private synchronized long[] nameIndex() {
        nameIndex = nameIndex != null ? nameIndex : index(NamePattern::namesOf);
        return nameIndex;
    }

    private long[] index(Function<Unit, List<String>> keys) {
        LongArrayList index = new LongArrayList();
        for (int unit = 0; unit < estate.units().size(); unit++) {
            for (int hash : new IntArraySet(
                    keys.apply(estate.unit(unit)).stream().map(String::hashCode).toList())) {
                index.add((long) hash << Integer.SIZE | unit);
            }
        }
        long[] sorted = index.toLongArray();
        Arrays.sort(sorted);
        return sorted;
    }
}
