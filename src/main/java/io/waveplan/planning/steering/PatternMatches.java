package io.waveplan.planning.steering;

import io.waveplan.estate.Unit;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;

/**
 * What one pattern matched.
 *
 * @param members indexes into the list that was searched
 */
public record PatternMatches(String pattern, BitSet members) {
    /** Tests all patterns against each unit in turn, so that its names are folded once. */
    public static List<PatternMatches> all(List<String> patterns, List<Unit> units, Predicate<Unit> eligible) {
        List<PatternMatches> matches = patterns.stream()
                .map(pattern -> new PatternMatches(pattern, new BitSet()))
                .toList();
        List<NamePattern> compiled = patterns.stream().map(NamePattern::new).toList();
        for (int at = 0; at < units.size() && !patterns.isEmpty(); at++) {
            List<String> names = eligible.test(units.get(at)) ? NamePattern.namesOf(units.get(at)) : List.of();
            for (int index = 0; index < compiled.size(); index++) {
                if (compiled.get(index).matchesAny(names)) {
                    matches.get(index).members.set(at);
                }
            }
        }
        return matches;
    }

    static BitSet union(List<PatternMatches> matches) {
        BitSet all = new BitSet();
        matches.forEach(match -> all.or(match.members));
        return all;
    }
}
