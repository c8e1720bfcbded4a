package io.waveplan.projects.model.generation;

import io.waveplan.estate.Volume;
import io.waveplan.intake.format.ShortList;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.partition.WaveSplitter;
import io.waveplan.projects.model.Change;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.ProjectStatus;
import io.waveplan.projects.model.Wave;
import io.waveplan.projects.model.generation.DraftLayout.DraftSlot;
import io.waveplan.projects.model.messages.Phrases;
import io.waveplan.projects.model.messages.Refusal;
import io.waveplan.projects.model.messages.RefusalReason;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Replaces the drafts with a {@link PlannerProposal}, as its {@link DraftLayout} has it, and says what couldn't be kept. */
public final class DraftGeneration {
    private static final int MAX_NAMES_IN_NOTE = 5;

    private final Project project;
    private final ProjectStatus status;
    private final PlannerProposal proposal;
    private final List<Wave> drafts;
    private final DraftLayout layout;
    private final Project.Editor next;
    private final Map<Integer, Integer> successors = new TreeMap<>();
    private int lastNumber;

    /**
     * What became of the drafts.
     *
     * @param successors the new number of each draft that people had made or touched, by its old one
     * @param lost what people had set that couldn't be kept, in words
     */
    public record GenerationResult(
            int replaced, Map<Integer, Integer> successors, List<String> lost, List<String> warnings) {}

    private DraftGeneration(Project project, PlannerProposal proposal) {
        this.project = project;
        this.status = project.status();
        this.proposal = proposal;
        this.drafts = project.waves().values().stream().filter(Wave::isDraft).toList();
        this.layout = new DraftLayout(project, proposal, drafts);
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
            Refusal.of(RefusalReason.NO_CATALOG).raise();
        }
        List<Integer> drafts = project.waves().values().stream()
                .filter(Wave::isDraft)
                .map(Wave::number)
                .toList();
        if (!drafts.isEmpty() && !confirmed) {
            Refusal.of(RefusalReason.GENERATION_UNCONFIRMED, Phrases.waves(drafts))
                    .withWaves(drafts)
                    .raise();
        }
    }

    /** Takes a proposal that {@linkplain PlannerProposal#fits fits}. */
    public static Change<GenerationResult> apply(Project project, PlannerProposal proposal, boolean confirmed) {
        requireAllowed(project, confirmed);
        DraftGeneration generation = new DraftGeneration(proposal.steering().applyScopeAndEdges(project), proposal);

        generation.writeDrafts();
        Project after = proposal.steering().applyPins(generation.next.build());
        GenerationResult result = new GenerationResult(
                generation.drafts.size(),
                generation.successors,
                generation.describeLostEdits(after),
                proposal.warnings());
        List<String> excluded = after.catalog().ids(generation.project.changedSince(project).stream());
        return new Change<>(
                after,
                new Change.HistoryEvent(
                        Change.ChangeType.GENERATE,
                        summary(project, after, proposal.options(), result),
                        Wave.NONE,
                        excluded),
                result);
    }

    private static String summary(Project before, Project after, PlanOptions options, GenerationResult result) {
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
        Phrases.difference(
                        "Amended the needs",
                        before.settings().amendments(),
                        after.settings().amendments())
                .forEach(change -> sentences.add(change + "."));
        sentences.addAll(result.lost);
        return String.join(" ", sentences);
    }

    private void writeDrafts() {
        next.settings(project.settings().with(proposal.steering().options()));
        next.keepWaves(wave -> !wave.isDraft());
        drafts.forEach(draft -> IntStream.concat(status.membersOf(draft.number()), status.goneFrom(draft))
                .forEach(unit -> next.place(unit, Wave.NONE, false)));
        List<DraftSlot> slots = layout.slots();
        List<List<IntList>> assigned = layout.assignObjects();
        for (int at = 0; at < slots.size(); at++) {
            DraftSlot slot = slots.get(at);
            List<IntList> pieces = cut(assigned.get(at), slot);
            IntList main = pieces.stream()
                    .max(Comparator.comparingLong(piece -> piece.intStream()
                            .filter(unit -> layout.isPinnedTo(slot, unit))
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
    private List<IntList> cut(List<IntList> groups, DraftSlot slot) {
        List<List<Volume>> counted = groups.stream()
                .map(group -> group.intStream()
                        .filter(unit -> !slot.stays() && !layout.isPinnedTo(slot, unit))
                        .mapToObj(unit -> project.catalog().unit(unit).volume())
                        .toList())
                .toList();
        IntList slices = WaveSplitter.split(counted, proposal.options());
        List<IntList> pieces = new ArrayList<>(List.of(new IntArrayList()));
        for (int at = 0; at < groups.size(); at++) {
            if (slices.getInt(at) == pieces.size()) {
                pieces.add(new IntArrayList());
            }
            pieces.get(slices.getInt(at)).addAll(groups.get(at));
        }
        return pieces;
    }

    private void add(DraftSlot slot, IntList units, @Nullable Wave from) {
        int number = ++lastNumber;
        Wave.Labels labels = from == null ? Wave.Labels.NONE : from.labels();
        boolean ownerless = labels.owner() == null && !slot.stays();
        next.put(Wave.draft(number, ownerless ? labels.ownedBy(layout.ownerOf(units)) : labels, slot.generated()));
        units.forEach(unit ->
                next.place(unit, number, slot.generated() == null || (from != null && layout.isPinnedTo(slot, unit))));
        if (from != null) {
            successors.put(from.number(), number);
            IntStream.concat(status.membersOf(from.number()), status.goneFrom(from))
                    .filter(unit -> project.isPlacedByHand(unit) && !status.isInScope(unit))
                    .forEach(unit -> next.place(unit, number, true));
        }
    }

    private List<String> describeLostEdits(Project after) {
        List<String> lost = new ArrayList<>();
        for (Wave draft : drafts) {
            Integer successor = successors.get(draft.number());
            List<String> displaced = status.membersOf(draft.number())
                    .filter(unit -> project.isPlacedByHand(unit) && status.isInScope(unit))
                    .filter(unit -> successor == null || after.waveOf(unit) != successor)
                    .mapToObj(project.catalog()::name)
                    .toList();
            if (!displaced.isEmpty()) {
                lost.add("Of the objects put into wave %d by hand, the order or debt displaced %s."
                        .formatted(draft.number(), ShortList.of(displaced, MAX_NAMES_IN_NOTE)));
            }
            if (successor == null && !draft.labels().equals(Wave.Labels.NONE)) {
                lost.add("No new wave takes the place of wave %d, %s, so what was set for it is dropped."
                        .formatted(draft.number(), Phrases.quote(project.nameOf(draft))));
            }
        }
        return lost;
    }
}
