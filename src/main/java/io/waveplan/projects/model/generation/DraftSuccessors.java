package io.waveplan.projects.model.generation;

import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.Wave;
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
final class DraftSuccessors {
    private final Project project;
    private final PlannerProposal proposal;
    private final Map<Integer, Integer> successors = new HashMap<>();

    private record DraftOverlap(int draft, int proposed, int objects) {}

    /** The heir is the wave that gets most of the objects that the planner had put there. No wave inherits twice. */
    DraftSuccessors(Project project, PlannerProposal proposal, List<Wave> touched) {
        this.project = project;
        this.proposal = proposal;
        Set<Integer> wanted = touched.stream().map(Wave::number).collect(Collectors.toSet());
        List<DraftOverlap> overlaps = new ArrayList<>();
        for (int proposed = 0; proposed < proposal.waves().size(); proposed++) {
            for (var origin : origins(proposal.waves().get(proposed).units()).entrySet()) {
                if (wanted.contains(origin.getKey())) {
                    overlaps.add(new DraftOverlap(origin.getKey(), proposed, origin.getValue()));
                }
            }
        }
        overlaps.sort(Comparator.comparingInt(DraftOverlap::objects).reversed());
        BitSet taken = new BitSet();
        for (DraftOverlap overlap : overlaps) {
            if (!taken.get(overlap.proposed) && successors.putIfAbsent(overlap.draft, overlap.proposed) == null) {
                taken.set(overlap.proposed);
            }
        }
    }

    /** The index of its heir among the proposed waves. */
    OptionalInt successorOf(Wave draft) {
        Integer heir = successors.get(draft.number());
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
                .flatMapToInt(project.status()::membersOf)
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
