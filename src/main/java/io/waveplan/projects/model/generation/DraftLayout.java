package io.waveplan.projects.model.generation;

import io.waveplan.graph.Digraph;
import io.waveplan.graph.StronglyConnectedComponents;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.ProjectStatus;
import io.waveplan.projects.model.Wave;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Puts the waves of a {@link PlannerProposal} in a row with what people have set.
 *
 * <ul>
 *   <li>A wave that was made by hand <em>stays</em>, with its members, about as far along the order as it was. What it
 *       needs of later waves goes into a new wave just before it.
 *   <li>A generated wave hands its labels, and the objects that were moved into it, to its {@linkplain DraftSuccessors
 *       heir}. If it has such objects and no heir, it stays like a hand-made one.
 * </ul>
 */
final class DraftLayout {
    private final Project project;
    private final ProjectStatus status;
    private final PlannerProposal proposal;
    private final List<Wave> drafts;
    private final DraftSuccessors successors;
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
        static final DraftSlot SPARE = new DraftSlot(Wave.Generated.MIXED, IntList.of(), null, false);
    }

    DraftLayout(Project project, PlannerProposal proposal, List<Wave> drafts) {
        this.project = project;
        this.status = project.status();
        this.proposal = proposal;
        this.drafts = drafts;
        this.successors = new DraftSuccessors(
                project,
                proposal,
                drafts.stream()
                        .filter(draft -> draft.generated() != null && isTouched(draft))
                        .toList());
        layOut();
    }

    List<DraftSlot> slots() {
        return slots;
    }

    @Nullable
    String ownerOf(IntList units) {
        return successors.ownerOf(units);
    }

    private void layOut() {
        Wave[] ancestors = new Wave[proposal.waves().size()];
        int[] proposedIn = new int[project.catalog().size()];
        Arrays.fill(proposedIn, ancestors.length);
        for (int at = 0; at < ancestors.length; at++) {
            for (int unit : proposal.waves().get(at).units()) {
                proposedIn[unit] = at;
            }
        }
        drafts.forEach(draft -> successors.successorOf(draft).ifPresent(heir -> ancestors[heir] = draft));
        List<Wave> staying = stayingInOrder();
        int[] before = new int[staying.size() + 1];
        before[staying.size()] = ancestors.length;
        for (int at = staying.size() - 1; at >= 0; at--) {
            Wave wave = staying.get(at);
            int firstUser = placedByHandIn(wave)
                    .flatMap(project.catalog().users()::targets)
                    .filter(user -> project.waveOf(user) != wave.number())
                    .map(user -> proposedIn[user])
                    .min()
                    .orElse(ancestors.length);
            before[at] = Math.min(Math.min(successors.wavesBefore(wave), firstUser), before[at + 1]);
        }
        int placed = 0;
        for (int at = 0; at <= staying.size(); at++) {
            for (; placed < before[at]; placed++) {
                PlannerProposal.ProposedWave batch = proposal.waves().get(placed);
                slots.add(new DraftSlot(batch.generated(), batch.units(), ancestors[placed], false));
            }
            if (at < staying.size()) {
                Wave wave = staying.get(at);
                slots.add(DraftSlot.SPARE);
                slots.add(new DraftSlot(wave.generated(), IntList.of(), wave, true));
            }
        }
        slots.add(DraftSlot.SPARE);
    }

    /** The drafts that stay, in their old order, except that one comes after those that it needs. */
    private List<Wave> stayingInOrder() {
        List<Wave> staying = drafts.stream()
                .filter(draft -> draft.generated() == null
                        || (successors.successorOf(draft).isEmpty()
                                && placedByHandIn(draft).findAny().isPresent()))
                .toList();
        int[] numbers = staying.stream().mapToInt(Wave::number).toArray();
        Digraph.Builder needs = new Digraph.Builder(numbers.length);
        for (int at = 0; at < numbers.length; at++) {
            int user = at;
            placedByHandIn(staying.get(at))
                    .flatMap(project.catalog().needs()::targets)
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

    private boolean isTouched(Wave draft) {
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
