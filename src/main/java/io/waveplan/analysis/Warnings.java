package io.waveplan.analysis;

import io.waveplan.estate.Unit;
import io.waveplan.graph.ObjectGraph;
import io.waveplan.planning.NamePattern;
import io.waveplan.planning.Plan;
import io.waveplan.planning.Priority;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** The findings of planning that have no section of their own. */
final class Warnings {
    private static final int SUGGESTIONS = 3;

    /** Each search for near names reads every name, so only the first few patterns get one. */
    private static final int SEARCHES = 5;

    private record Suggestion(int distance, String name) {}

    private Warnings() {}

    static List<String> of(Plan plan) {
        ObjectGraph graph = plan.graph();
        List<String> warnings = new ArrayList<>();
        for (Priority.Match match : plan.priority().matches()) {
            if (match.objects().isEmpty()) {
                String advice = warnings.size() < SEARCHES
                        ? " The nearest names are " + nearest(graph, new NamePattern(match.pattern())) + "."
                        : "";
                warnings.add("The pattern '" + match.pattern() + "' matches no planned object." + advice);
            }
        }
        Tally.of(graph.where(unit -> !unit.type().known()).stream()
                        .mapToObj(object -> graph.unit(object).type().category()))
                .forEach((type, count) ->
                        warnings.add("The type %s is unknown: its %d object(s) are planned like procedures."
                                .formatted(type, count)));
        return warnings;
    }

    private static String nearest(ObjectGraph graph, NamePattern pattern) {
        String wanted = pattern.folded().replace("*", "");
        TreeSet<Suggestion> nearest =
                new TreeSet<>(Comparator.comparingInt(Suggestion::distance).thenComparing(Suggestion::name));
        for (int object = 0; object < graph.size(); object++) {
            // A bound lets the library give up early on a name that can't be among the nearest.
            LevenshteinDistance bounded = nearest.size() < SUGGESTIONS
                    ? LevenshteinDistance.getDefaultInstance()
                    : new LevenshteinDistance(Math.max(0, nearest.last().distance - 1));
            Unit unit = graph.unit(object);
            NamePattern.namesOf(unit).stream()
                    .mapToInt(name -> bounded.apply(wanted, name))
                    .filter(distance -> distance >= 0)
                    .min()
                    .ifPresent(distance ->
                            nearest.add(new Suggestion(distance, unit.name().qualified())));
            if (nearest.size() > SUGGESTIONS) {
                nearest.pollLast();
            }
        }
        return nearest.stream().map(Suggestion::name).collect(Collectors.joining(", "));
    }
}
