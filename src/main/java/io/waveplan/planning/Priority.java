package io.waveplan.planning;

import io.waveplan.estate.Unit;
import io.waveplan.graph.ObjectGraph;
import java.util.BitSet;
import java.util.List;

/**
 * The objects that come before all others.
 *
 * @param seeds the objects that a pattern matched
 * @param first the seeds, the helpers and all that they need; empty if nothing matched
 */
public record Priority(List<Match> matches, BitSet seeds, BitSet first) {

    /** What one pattern matched. */
    public record Match(String pattern, BitSet objects) {}

    static Priority of(ObjectGraph graph, List<String> patterns) {
        List<Match> matches = patterns.stream()
                .map(pattern -> new Match(pattern, new BitSet()))
                .toList();
        List<NamePattern> compiled = patterns.stream().map(NamePattern::new).toList();
        BitSet seeds = new BitSet();
        for (int object = 0; object < graph.size() && !patterns.isEmpty(); object++) {
            List<String> names = NamePattern.namesOf(graph.unit(object));
            for (int index = 0; index < compiled.size(); index++) {
                if (compiled.get(index).matchesAny(names)) {
                    matches.get(index).objects.set(object);
                    seeds.set(object);
                }
            }
        }
        BitSet starts = seeds.isEmpty() ? new BitSet() : graph.where(Unit::helper);
        starts.or(seeds);
        return new Priority(matches, seeds, graph.allNeeds().reach(starts));
    }
}
