package io.waveplan.projects.model;

import io.waveplan.estate.Volume;
import io.waveplan.intake.Excerpt;
import io.waveplan.planning.PlanOptions;
import io.waveplan.planning.Slices;
import io.waveplan.projects.model.Layout.Slot;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Replaces the drafts with a {@link Proposal}, as its {@link Layout} has it, and says what couldn't be kept. */
public final class Generation {
    private static final int NAMED_IN_A_NOTE = 5;

    private final Project project;
    private final Standing standing;
    private final Proposal proposal;
    private final List<Wave> drafts;
    private final Layout layout;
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

    private Generation(Project project, Proposal proposal) {
        this.project = project;
        this.standing = project.standing();
        this.proposal = proposal;
        this.drafts = project.waves().values().stream().filter(Wave::isDraft).toList();
        this.layout = new Layout(project, proposal, drafts);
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

        generation.fill();
        Project after = proposal.directions().pin(generation.next.build());
        Result result = new Result(
                generation.drafts.size(), generation.successors, generation.lost(after), proposal.warnings());
        List<String> excluded = after.catalog().ids(generation.project.changedSince(project).stream());
        return new Change<>(
                after,
                new Change.Event(
                        Change.Action.GENERATE,
                        summary(project, after, proposal.options(), result),
                        Wave.NONE,
                        excluded),
                result);
    }

    private static String summary(Project before, Project after, PlanOptions options, Result result) {
        long made = after.waves().values().stream().filter(Wave::isDraft).count();
        List<String> sentences = new ArrayList<>();
        sentences.add("Generated %d %s%s, with the ordering %s and the sizes %d to %d."
                .formatted(
                        made,
                        made == 1 ? "draft" : "drafts",
                        result.replaced == 0 ? "" : " in place of " + result.replaced,
                        options.ordering().word(),
                        options.minSize(),
                        options.maxSize()));
        Change.difference(
                        "Amended the needs",
                        before.charter().amendments(),
                        after.charter().amendments())
                .forEach(change -> sentences.add(change + "."));
        sentences.addAll(result.lost);
        return String.join(" ", sentences);
    }

    private void fill() {
        next.charter(project.charter().with(proposal.directions().recipe()));
        next.keepWaves(wave -> !wave.isDraft());
        drafts.forEach(draft -> IntStream.concat(standing.membersOf(draft.number()), standing.goneFrom(draft))
                .forEach(unit -> next.place(unit, Wave.NONE, false)));
        List<Slot> slots = layout.slots();
        List<List<IntList>> seated = layout.seat();
        for (int at = 0; at < slots.size(); at++) {
            Slot slot = slots.get(at);
            List<IntList> pieces = cut(seated.get(at), slot);
            IntList main = pieces.stream()
                    .max(Comparator.comparingLong(piece -> piece.intStream()
                            .filter(unit -> layout.isHeldBy(slot, unit))
                            .count()))
                    .orElseThrow();
            for (IntList piece : pieces) {
                if (slot.stays() || !piece.isEmpty()) {
                    add(slot, piece, piece.equals(main) ? slot.from() : null);
                }
            }
        }
    }

    /** Cuts a slot if objects that gave way have filled it past a limit. What was put there by hand is extra. */
    private List<IntList> cut(List<IntList> groups, Slot slot) {
        List<List<Volume>> counted = groups.stream()
                .map(group -> group.intStream()
                        .filter(unit -> !slot.stays() && !layout.isHeldBy(slot, unit))
                        .mapToObj(unit -> project.catalog().unit(unit).volume())
                        .toList())
                .toList();
        IntList slices = Slices.of(counted, proposal.options());
        List<IntList> pieces = new ArrayList<>(List.of(new IntArrayList()));
        for (int at = 0; at < groups.size(); at++) {
            if (slices.getInt(at) == pieces.size()) {
                pieces.add(new IntArrayList());
            }
            pieces.get(slices.getInt(at)).addAll(groups.get(at));
        }
        return pieces;
    }

    private void add(Slot slot, IntList units, @Nullable Wave from) {
        int number = ++lastNumber;
        Wave.Labels labels = from == null ? Wave.Labels.NONE : from.labels();
        boolean ownerless = labels.owner() == null && !slot.stays();
        next.put(Wave.draft(number, ownerless ? labels.ownedBy(layout.ownerOf(units)) : labels, slot.what()));
        units.forEach(
                unit -> next.place(unit, number, slot.what() == null || (from != null && layout.isHeldBy(slot, unit))));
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
                        .formatted(draft.number(), Refusal.quote(project.nameOf(draft))));
            }
        }
        return lost;
    }
}
