package io.waveplan.projects.model;

import io.waveplan.graph.Components;
import io.waveplan.graph.Digraph;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Puts the waves of a {@link Proposal} in a row with what people have set.
 *
 * <ul>
 *   <li>A wave that was made by hand <em>stays</em>, with its members, about as far along the order as it was. What it
 *       needs of later waves goes into a new wave just before it.
 *   <li>A generated wave hands its labels, and the objects that were moved into it, to its {@linkplain Succession
 *       heir}. If it has such objects and no heir, it stays like a hand-made one.
 * </ul>
 */
final class Layout {
    private final Project project;
    private final Standing standing;
    private final Proposal proposal;
    private final List<Wave> drafts;
    private final Succession succession;
    private final List<Slot> slots = new ArrayList<>();

    /**
     * A wave to be.
     *
     * @param from the draft whose labels and hand-placed objects it takes
     */
    record Slot(
            Wave.@Nullable Generated what,
            IntList proposed,
            @Nullable Wave from,
            boolean stays) {
        /** For the objects that have to give way to a wave that stays. */
        static final Slot SPARE = new Slot(Wave.Generated.MIXED, IntList.of(), null, false);
    }

    Layout(Project project, Proposal proposal, List<Wave> drafts) {
        this.project = project;
        this.standing = project.standing();
        this.proposal = proposal;
        this.drafts = drafts;
        this.succession = new Succession(
                project,
                proposal,
                drafts.stream()
                        .filter(draft -> draft.generated() != null && isTouched(draft))
                        .toList());
        layOut();
    }

    List<Slot> slots() {
        return slots;
    }

    @Nullable
    String ownerOf(IntList units) {
        return succession.ownerOf(units);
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
        drafts.forEach(draft -> succession.heirOf(draft).ifPresent(heir -> ancestors[heir] = draft));
        List<Wave> staying = stayingInOrder();
        int[] before = new int[staying.size() + 1];
        before[staying.size()] = ancestors.length;
        for (int at = staying.size() - 1; at >= 0; at--) {
            Wave wave = staying.get(at);
            int firstUser = heldIn(wave)
                    .flatMap(project.catalog().users()::targets)
                    .filter(user -> project.waveOf(user) != wave.number())
                    .map(user -> proposedIn[user])
                    .min()
                    .orElse(ancestors.length);
            before[at] = Math.min(Math.min(succession.wavesBefore(wave), firstUser), before[at + 1]);
        }
        int placed = 0;
        for (int at = 0; at <= staying.size(); at++) {
            for (; placed < before[at]; placed++) {
                Proposal.Batch batch = proposal.waves().get(placed);
                slots.add(new Slot(batch.what(), batch.units(), ancestors[placed], false));
            }
            if (at < staying.size()) {
                Wave wave = staying.get(at);
                slots.add(Slot.SPARE);
                slots.add(new Slot(wave.generated(), IntList.of(), wave, true));
            }
        }
        slots.add(Slot.SPARE);
    }

    /** The drafts that stay, in their old order, except that one comes after those that it needs. */
    private List<Wave> stayingInOrder() {
        List<Wave> staying = drafts.stream()
                .filter(draft -> draft.generated() == null
                        || (succession.heirOf(draft).isEmpty()
                                && heldIn(draft).findAny().isPresent()))
                .toList();
        int[] numbers = staying.stream().mapToInt(Wave::number).toArray();
        Digraph.Builder needs = new Digraph.Builder(numbers.length);
        for (int at = 0; at < numbers.length; at++) {
            int user = at;
            heldIn(staying.get(at))
                    .flatMap(project.catalog().needs()::targets)
                    .filter(project::isPlacedByHand)
                    .map(need -> Arrays.binarySearch(numbers, project.waveOf(need)))
                    .filter(needed -> needed >= 0)
                    .forEach(needed -> needs.add(user, needed));
        }
        Digraph members = Components.of(needs.build()).members();
        return IntStream.range(0, numbers.length)
                .map(members::target)
                .mapToObj(staying::get)
                .toList();
    }

    /** The cycles and single objects of each slot, in deployment order. */
    List<List<IntList>> seat() {
        Seating seating = new Seating(project);
        int lastForHelpers = slots.size();
        for (int at = 0; at < slots.size(); at++) {
            Slot slot = slots.get(at);
            if (slot.stays) {
                seating.close(at);
                lastForHelpers = Math.min(lastForHelpers, at - 1);
            }
            for (int unit : slot.proposed) {
                seating.prefer(unit, project.catalog().unit(unit).helper() ? Math.min(at, lastForHelpers) : at);
            }
            for (int unit : slot.from == null ? new int[0] : heldIn(slot.from).toArray()) {
                seating.hold(unit, at);
            }
        }
        return seating.settle(slots.size());
    }

    private boolean isTouched(Wave draft) {
        return !draft.labels().equals(Wave.Labels.NONE)
                || heldIn(draft).findAny().isPresent();
    }

    boolean isHeldBy(Slot slot, int unit) {
        return slot.from != null && project.isPlacedByHand(unit) && project.waveOf(unit) == slot.from.number();
    }

    /** The objects that were put into a draft by hand, and can still be deployed. */
    private IntStream heldIn(Wave draft) {
        return standing.membersOf(draft.number())
                .filter(unit -> project.isPlacedByHand(unit) && standing.isInScope(unit) && !standing.isDebt(unit));
    }
}
