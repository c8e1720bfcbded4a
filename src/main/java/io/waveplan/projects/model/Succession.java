package io.waveplan.projects.model;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds, for each generated draft that people have touched, the proposed wave that takes its place. */
final class Succession {
    private final Project project;
    private final Proposal proposal;
    private final Map<Integer, Integer> heirs = new HashMap<>();

    private record Overlap(int draft, int proposed, int objects) {}

    /** The heir is the wave that gets most of the objects that the planner had put there. No wave inherits twice. */
    Succession(Project project, Proposal proposal, List<Wave> touched) {
        this.project = project;
        this.proposal = proposal;
        Set<Integer> wanted = touched.stream().map(Wave::number).collect(Collectors.toSet());
        List<Overlap> overlaps = new ArrayList<>();
        for (int proposed = 0; proposed < proposal.waves().size(); proposed++) {
            for (var origin : origins(proposal.waves().get(proposed).units()).entrySet()) {
                if (wanted.contains(origin.getKey())) {
                    overlaps.add(new Overlap(origin.getKey(), proposed, origin.getValue()));
                }
            }
        }
        overlaps.sort(Comparator.comparingInt(Overlap::objects).reversed());
        BitSet taken = new BitSet();
        for (Overlap overlap : overlaps) {
            if (!taken.get(overlap.proposed) && heirs.putIfAbsent(overlap.draft, overlap.proposed) == null) {
                taken.set(overlap.proposed);
            }
        }
    }

    /** The index of its heir among the proposed waves. */
    OptionalInt heirOf(Wave draft) {
        Integer heir = heirs.get(draft.number());
        return heir == null ? OptionalInt.empty() : OptionalInt.of(heir);
    }

    /** Who owned most of these objects, so that the parts of a wave that is cut smaller keep their owner. */
    @Nullable
    String ownerOf(IntList units) {
        Map<String, Integer> owned = new HashMap<>();
        origins(units).forEach((wave, count) -> {
            String owner =
                    wave == Wave.NONE ? null : project.wave(wave).labels().owner();
            if (owner != null) {
                owned.merge(owner, count, Integer::sum);
            }
        });
        return owned.entrySet().stream()
                .filter(owner -> 2 * owner.getValue() > units.size())
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(null);
    }

    /** How many proposed waves it takes to hold as many objects as the planner had put before a draft. */
    int wavesBefore(Wave draft) {
        long before = project.waves().headMap(draft.number()).keySet().stream()
                .flatMapToInt(project.standing()::membersOf)
                .filter(proposal.planned()::get)
                .count();
        int waves = 0;
        while (before > 0) {
            before -= proposal.waves().get(waves++).units().size();
        }
        return waves;
    }

    private SortedMap<Integer, Integer> origins(IntList units) {
        SortedMap<Integer, Integer> counts = new TreeMap<>();
        units.intStream()
                .filter(unit -> !project.isPlacedByHand(unit))
                .forEach(unit -> counts.merge(project.waveOf(unit), 1, Integer::sum));
        return counts;
    }
}
