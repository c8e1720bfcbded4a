package io.waveplan.projects.model.generation;

import io.waveplan.graph.Digraph;
import io.waveplan.graph.StronglyConnectedComponents;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.ProjectStatus;
import io.waveplan.projects.model.Wave;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Orders the waves of a {@link PlannerProposal} together with what people have set, as a row of slots.
 *
 * <ul>
 *   <li>A wave that was made by hand <em>stays</em>, with its members, about as far along the order as it was. What it
 *       needs of later waves goes into a new wave just before it.
 *   <li>A generated wave hands its labels, and the objects that were moved into it, to its <em>successor</em>: the
 *       proposed wave that gets most of the objects that the planner had put there. If it has such objects and no
 *       successor, it stays like a hand-made one.
 * </ul>
 */
final class DraftLayout {
    private final Project project;
    private final ProjectStatus status;
    private final PlannerProposal proposal;
    private final List<Wave> drafts;

    /** The index of its successor among the proposed waves, by the number of a draft. */
    private final Map<Integer, Integer> successors = new HashMap<>();

    private final List<DraftSlot> slots = new ArrayList<>();

    /**
     * A wave to be.
     *
     * @param from the draft whose labels and hand-placed objects it takes
     */
    record DraftSlot(
            Wave.@Nullable Generated generated,
            IntList proposed,
            @Nullable Wave from,
            boolean stays) {
        /** For the objects that have to give way to a wave that stays. */
        static final DraftSlot OVERFLOW = new DraftSlot(Wave.Generated.MIXED, IntList.of(), null, false);
    }

    private record DraftOverlap(int draft, int proposed, int objects) {}

    DraftLayout(Project project, PlannerProposal proposal, List<Wave> drafts) {
        this.project = project;
        this.status = project.status();
        this.proposal = proposal;
        this.drafts = drafts;
        findSuccessors();
        layOut();
    }

    List<DraftSlot> slots() {
        return slots;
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

    /** For the generated drafts that people have changed. No proposed wave succeeds two. */
    private void findSuccessors() {
        Set<Integer> changed = drafts.stream()
                .filter(draft -> draft.generated() != null && isChangedByHand(draft))
                .map(Wave::number)
                .collect(Collectors.toSet());
        List<DraftOverlap> overlaps = new ArrayList<>();
        for (int proposed = 0; proposed < proposal.waves().size(); proposed++) {
            for (var origin : origins(proposal.waves().get(proposed).units()).entrySet()) {
                if (changed.contains(origin.getKey())) {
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

    private void layOut() {
        Wave[] predecessors = new Wave[proposal.waves().size()];
        int[] proposedIn = new int[project.catalog().size()];
        Arrays.fill(proposedIn, predecessors.length);
        for (int at = 0; at < predecessors.length; at++) {
            for (int unit : proposal.waves().get(at).units()) {
                proposedIn[unit] = at;
            }
        }
        successors.forEach((draft, successor) -> predecessors[successor] = project.wave(draft));
        List<Wave> staying = stayingInOrder();
        int[] before = new int[staying.size() + 1];
        before[staying.size()] = predecessors.length;
        for (int at = staying.size() - 1; at >= 0; at--) {
            Wave wave = staying.get(at);
            int firstUser = placedByHandIn(wave)
                    .flatMap(project.catalog().users()::targets)
                    .filter(user -> project.waveOf(user) != wave.number())
                    .map(user -> proposedIn[user])
                    .min()
                    .orElse(predecessors.length);
            before[at] = Math.min(Math.min(wavesBefore(wave), firstUser), before[at + 1]);
        }
        int placed = 0;
        for (int at = 0; at <= staying.size(); at++) {
            for (; placed < before[at]; placed++) {
                PlannerProposal.ProposedWave proposed = proposal.waves().get(placed);
                slots.add(new DraftSlot(proposed.generated(), proposed.units(), predecessors[placed], false));
            }
            if (at < staying.size()) {
                Wave wave = staying.get(at);
                slots.add(DraftSlot.OVERFLOW);
                slots.add(new DraftSlot(wave.generated(), IntList.of(), wave, true));
            }
        }
        slots.add(DraftSlot.OVERFLOW);
    }

    /** The drafts that stay, in their old order, except that one comes after those that it needs. */
    private List<Wave> stayingInOrder() {
        List<Wave> staying = drafts.stream()
                .filter(draft -> draft.generated() == null
                        || (!successors.containsKey(draft.number())
                                && placedByHandIn(draft).findAny().isPresent()))
                .toList();
        int[] numbers = staying.stream().mapToInt(Wave::number).toArray();
        Digraph.Builder needs = new Digraph.Builder(numbers.length);
        for (int at = 0; at < numbers.length; at++) {
            int user = at;
            placedByHandIn(staying.get(at))
                    .flatMap(project.status().orderingNeeds()::targets)
                    .filter(project::isPlacedByHand)
                    .map(need -> Arrays.binarySearch(numbers, project.waveOf(need)))
                    .filter(needed -> needed >= 0)
                    .forEach(needed -> needs.add(user, needed));
        }
        Digraph members = StronglyConnectedComponents.of(needs.build()).members();
        return IntStream.range(0, numbers.length)
                .map(members::target)
                .mapToObj(staying::get)
                .toList();
    }

    /** The cycles and single objects of each slot, in deployment order. */
    List<List<IntList>> assignObjects() {
        SlotAssignment assignment = new SlotAssignment(project);
        int lastForHelpers = slots.size();
        for (int at = 0; at < slots.size(); at++) {
            DraftSlot slot = slots.get(at);
            if (slot.stays) {
                assignment.close(at);
                lastForHelpers = Math.min(lastForHelpers, at - 1);
            }
            for (int unit : slot.proposed) {
                assignment.prefer(unit, project.catalog().unit(unit).helper() ? Math.min(at, lastForHelpers) : at);
            }
            for (int unit :
                    slot.from == null ? new int[0] : placedByHandIn(slot.from).toArray()) {
                assignment.pin(unit, at);
            }
        }
        return assignment.assign(slots.size());
    }

    /** How many proposed waves it takes to hold as many objects as the planner had put before a draft. */
    private int wavesBefore(Wave draft) {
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

    /** How many of these objects the planner had put into each wave. */
    private SortedMap<Integer, Integer> origins(IntList units) {
        SortedMap<Integer, Integer> counts = new TreeMap<>();
        units.intStream()
                .filter(unit -> !project.isPlacedByHand(unit))
                .forEach(unit -> counts.merge(project.waveOf(unit), 1, Integer::sum));
        return counts;
    }

    private boolean isChangedByHand(Wave draft) {
        return !draft.labels().equals(Wave.Labels.NONE)
                || placedByHandIn(draft).findAny().isPresent();
    }

    boolean isPinnedTo(DraftSlot slot, int unit) {
        return slot.from != null && project.isPlacedByHand(unit) && project.waveOf(unit) == slot.from.number();
    }

    /** The objects that were put into a draft by hand, and can still be deployed. */
    private IntStream placedByHandIn(Wave draft) {
        return status.membersOf(draft.number())
                .filter(unit -> project.isPlacedByHand(unit) && status.isInScope(unit) && !status.isDebt(unit));
    }
}
