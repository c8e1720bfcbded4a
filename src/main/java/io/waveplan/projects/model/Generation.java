package io.waveplan.projects.model;

import io.waveplan.graph.Components;
import io.waveplan.graph.Digraph;
import io.waveplan.intake.Excerpt;
import io.waveplan.planning.WaveKind;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Replaces the drafts with a {@link Proposal}, and keeps what people have set.
 *
 * <ul>
 *   <li>A wave that was made by hand <em>stays</em>, with its members, about as far along the order as it was. What it
 *       needs of later waves goes into a new wave just before it.
 *   <li>A generated wave hands its labels, and the objects that were moved into it, to its {@linkplain Succession
 *       heir}. If it has such objects and no heir, it stays like a hand-made one.
 * </ul>
 */
public final class Generation {
    private static final int NAMED_IN_A_NOTE = 5;

    private final Project project;
    private final Standing standing;
    private final Proposal proposal;
    private final List<Wave> drafts;
    private final Succession succession;
    private final List<Slot> slots = new ArrayList<>();
    private final Project.Editor next;
    private final Map<Integer, Integer> successors = new TreeMap<>();
    private int lastNumber;

    /**
     * What became of the drafts.
     *
     * @param successors the new number of each draft that people had made or touched, by its old one
     * @param lost what people had set that couldn't be kept, in words
     */
    public record Result(int replaced, Map<Integer, Integer> successors, List<String> lost, List<String> warnings) {}

    /**
     * A wave to be.
     *
     * @param from the draft whose labels and hand-placed objects it takes
     */
    private record Slot(
            Wave.@Nullable Generated what,
            IntList proposed,
            @Nullable Wave from,
            boolean stays) {
        static Slot spare(String name) {
            return new Slot(new Wave.Generated(WaveKind.MIXED, name), IntList.of(), null, false);
        }
    }

    private Generation(Project project, Proposal proposal) {
        this.project = project;
        this.standing = project.standing();
        this.proposal = proposal;
        this.drafts = project.waves().values().stream().filter(Wave::isDraft).toList();
        this.succession = new Succession(
                project,
                proposal,
                drafts.stream()
                        .filter(draft -> draft.generated() != null && isTouched(draft))
                        .toList());
        this.next = project.edit();
        this.lastNumber = project.waves().values().stream()
                .filter(wave -> !wave.isDraft())
                .mapToInt(Wave::number)
                .max()
                .orElse(Wave.NONE);
    }

    /** The guards, which are worth asking before the planning too. */
    public static void requireAllowed(Project project, boolean confirmed) {
        if (project.catalog().size() == 0) {
            throw Refusal.of(Refusal.Code.NO_CATALOG, "The project has no catalog to plan. Load one first.");
        }
        List<Integer> drafts = project.waves().values().stream()
                .filter(Wave::isDraft)
                .map(Wave::number)
                .toList();
        if (!drafts.isEmpty() && !confirmed) {
            throw Refusal.byWaves(
                    Refusal.Code.CONFIRM_REQUIRED,
                    drafts,
                    "Generating replaces the draft %s. Add confirm, with dryRun=true to see the result first."
                            .formatted(Refusal.name(drafts)));
        }
    }

    /** Takes a proposal that {@linkplain Proposal#fits fits}. */
    public static Change<Result> apply(Project project, Proposal proposal, boolean confirmed) {
        requireAllowed(project, confirmed);
        Generation generation = new Generation(proposal.directions().narrow(project), proposal);
        generation.layOut();
        generation.fill();
        Project after = proposal.directions().pin(generation.next.build());
        int made = (int) after.waves().values().stream().filter(Wave::isDraft).count();
        Result result = new Result(
                generation.drafts.size(), generation.successors, generation.lost(after), proposal.warnings());
        String summary = "Generated %d drafts in place of %d, by %s and with at most %d objects each."
                .formatted(
                        made,
                        result.replaced,
                        proposal.options().ordering().word(),
                        proposal.options().maxSize());
        String lost = Stream.concat(
                        Change.difference(
                                        "Amended the needs",
                                        project.charter().amendments(),
                                        after.charter().amendments())
                                .map(change -> change + "."),
                        result.lost.stream())
                .map(" "::concat)
                .collect(Collectors.joining());
        return new Change<>(
                after,
                new Change.Event(
                        Change.Action.GENERATE,
                        summary + lost,
                        Wave.NONE,
                        after.catalog().ids(generation.project.changedSince(project).stream())),
                result);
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
                slots.add(Slot.spare("Before " + wave.name()));
                slots.add(new Slot(wave.generated(), IntList.of(), wave, true));
            }
        }
        slots.add(Slot.spare("The rest"));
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

    private Seating seating() {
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
        return seating;
    }

    private void fill() {
        next.keepWaves(wave -> !wave.isDraft());
        drafts.forEach(draft -> IntStream.concat(standing.membersOf(draft.number()), standing.goneFrom(draft))
                .forEach(unit -> next.place(unit, Wave.NONE, false)));
        List<List<IntList>> seated = seating().settle(slots.size());
        for (int at = 0; at < slots.size(); at++) {
            Slot slot = slots.get(at);
            List<IntList> pieces = cut(seated.get(at), slot);
            IntList main = pieces.stream()
                    .max(Comparator.comparingLong(piece -> piece.intStream()
                            .filter(unit -> isHeldBy(slot, unit))
                            .count()))
                    .orElseThrow();
            for (IntList piece : pieces) {
                if (slot.stays || !piece.isEmpty()) {
                    add(slot, piece, piece.equals(main) ? slot.from : null);
                }
            }
        }
    }

    /** Cuts a slot evenly if objects that gave way have filled it past maxSize. What was put there by hand is extra. */
    private List<IntList> cut(List<IntList> groups, Slot slot) {
        ToIntFunction<IntList> size = group ->
                (int) group.intStream().filter(unit -> !isHeldBy(slot, unit)).count();
        double total = groups.stream().mapToInt(size).sum();
        double most = slot.stays
                ? total
                : Math.ceil(total / Math.ceil(total / proposal.options().maxSize()));
        List<IntList> pieces = new ArrayList<>(List.of(new IntArrayList()));
        int filled = 0;
        for (IntList group : groups) {
            int more = size.applyAsInt(group);
            if (filled > 0 && more > 0 && filled + more > most) {
                pieces.add(new IntArrayList());
                filled = 0;
            }
            pieces.get(pieces.size() - 1).addAll(group);
            filled += more;
        }
        return pieces;
    }

    private void add(Slot slot, IntList units, @Nullable Wave from) {
        int number = ++lastNumber;
        Wave.Labels labels = from == null ? Wave.Labels.NONE : from.labels();
        boolean ownerless = labels.owner() == null && !slot.stays;
        next.put(Wave.draft(number, ownerless ? labels.ownedBy(succession.ownerOf(units)) : labels, slot.what));
        units.forEach(unit -> next.place(unit, number, slot.what == null || (from != null && isHeldBy(slot, unit))));
        if (from != null) {
            successors.put(from.number(), number);
            IntStream.concat(standing.membersOf(from.number()), standing.goneFrom(from))
                    .filter(unit -> project.isPlacedByHand(unit) && !standing.isInScope(unit))
                    .forEach(unit -> next.place(unit, number, true));
        }
    }

    private List<String> lost(Project after) {
        List<String> lost = new ArrayList<>();
        for (Wave draft : drafts) {
            Integer successor = successors.get(draft.number());
            List<String> displaced = standing.membersOf(draft.number())
                    .filter(unit -> project.isPlacedByHand(unit) && standing.isInScope(unit))
                    .filter(unit -> successor == null || after.waveOf(unit) != successor)
                    .mapToObj(project.catalog()::name)
                    .toList();
            if (!displaced.isEmpty()) {
                lost.add("Of the objects put into wave %d by hand, the order or debt displaced %s."
                        .formatted(draft.number(), Excerpt.of(displaced, NAMED_IN_A_NOTE)));
            }
            if (successor == null && !draft.labels().equals(Wave.Labels.NONE)) {
                lost.add("No new wave takes the place of wave %d, %s, so what was set for it is dropped."
                        .formatted(draft.number(), Refusal.quote(draft.name())));
            }
        }
        return lost;
    }

    private boolean isTouched(Wave draft) {
        return !draft.labels().equals(Wave.Labels.NONE)
                || heldIn(draft).findAny().isPresent();
    }

    private boolean isHeldBy(Slot slot, int unit) {
        return slot.from != null && project.isPlacedByHand(unit) && project.waveOf(unit) == slot.from.number();
    }

    /** The objects that were put into a draft by hand, and can still be deployed. */
    private IntStream heldIn(Wave draft) {
        return standing.membersOf(draft.number())
                .filter(unit -> project.isPlacedByHand(unit) && standing.isInScope(unit) && !standing.isDebt(unit));
    }
}
