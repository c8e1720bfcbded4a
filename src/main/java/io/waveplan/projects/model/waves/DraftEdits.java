package io.waveplan.projects.model.waves;

import io.waveplan.graph.Digraph;
import io.waveplan.projects.model.Change;
import io.waveplan.projects.model.ObjectGuards;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.UnmetNeed;
import io.waveplan.projects.model.Wave;
import io.waveplan.projects.model.WaveOrder;
import io.waveplan.projects.model.messages.Phrases;
import io.waveplan.projects.model.messages.Refusal;
import io.waveplan.projects.model.messages.RefusalReason;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The verbs that shape waves by hand. An edit may break the order of drafts; it then says so. */
public final class DraftEdits {
    private DraftEdits() {}

    /**
     * What an edit did to the objects.
     *
     * @param wave the wave that it was about, or {@link Wave#NONE}
     * @param moved the objects that changed their wave
     * @param cascaded those of them that weren't asked for
     * @param breaks the broken needs of and for the objects that were named or moved
     */
    public record EditImpact(int wave, BitSet moved, BitSet cascaded, List<UnmetNeed> breaks) {}

    /** Adds a wave after all others. */
    public static Change<EditImpact> create(Project project, Wave.Labels labels, BitSet objects, boolean cascade) {
        int number = project.waves().isEmpty() ? 1 : project.waves().lastKey() + 1;
        Project opened = project.edit().put(Wave.draft(number, labels, null)).build();
        Project after = moved(opened, objects, number, cascade);
        String summary = "Created wave %d, %s".formatted(number, Phrases.quote(after.nameOf(after.wave(number))));
        return change(project, after, objects, Change.ChangeType.CREATE_WAVE, number, summary);
    }

    /** Sets a wave's labels, and its members unless they are null. A frozen wave can only be handed to another owner. */
    public static Change<EditImpact> edit(
            Project project, int number, Wave.Labels labels, @Nullable BitSet members, boolean cascade) {
        Wave wave = project.wave(number);
        Wave.Labels old = wave.labels();
        if (!labels.equals(old.ownedBy(labels.owner()))) {
            wave.refusalIfFrozen().ifPresent(Refusal::raise);
        }
        Project after = project.edit().put(wave.with(labels)).build();
        BitSet named = new BitSet();
        if (members != null) {
            BitSet leaving = new BitSet();
            project.status()
                    .membersOf(number)
                    .filter(unit -> !members.get(unit))
                    .forEach(leaving::set);
            if (!leaving.isEmpty()) {
                after = moved(after, leaving, Wave.NONE, cascade);
                requireStayed(project, after, members, number);
            }
            if (cascade || members.stream().anyMatch(unit -> project.waveOf(unit) != number)) {
                after = moved(after, members, number, cascade);
            }
            named.or(members);
            named.or(leaving);
        }
        String changes = Stream.of(
                        Phrases.difference("name", old.name(), labels.name()),
                        Phrases.difference("owner", old.owner(), labels.owner()),
                        Phrases.difference("description", old.description(), labels.description()),
                        Phrases.difference("plannedStart", old.plannedStart(), labels.plannedStart()),
                        Phrases.difference("plannedEnd", old.plannedEnd(), labels.plannedEnd()))
                .flatMap(Function.identity())
                .collect(Collectors.joining(", "));
        String summary = "Changed wave " + number + (changes.isEmpty() ? "" : ": " + changes);
        return change(project, after, named, Change.ChangeType.EDIT_WAVE, number, summary);
    }

    /** Removes a draft. Its objects are then in no wave, and no other wave changes its number. */
    public static Change<EditImpact> delete(Project project, int number) {
        Wave wave = project.wave(number);
        wave.refusalUnlessDraft().ifPresent(Refusal::raise);
        BitSet members = new BitSet();
        project.status().membersOf(number).forEach(members::set);
        Project.Editor next = project.edit();
        IntStream.concat(members.stream(), project.status().goneFrom(wave))
                .forEach(unit -> next.place(unit, Wave.NONE, false));
        next.keepWaves(other -> other.number() != number);
        String summary = "Deleted wave %d, %s".formatted(number, Phrases.quote(project.nameOf(wave)));
        return change(project, next.build(), members, Change.ChangeType.DELETE_WAVE, number, summary);
    }

    /** Moves objects into a draft, or into {@link Wave#NONE}. */
    public static Change<EditImpact> move(Project project, BitSet objects, int to, boolean cascade) {
        String where = to == Wave.NONE ? "no wave" : "wave " + to;
        return change(project, moved(project, objects, to, cascade), objects, Change.ChangeType.MOVE, to, where);
    }

    /** Whether an object can be moved into a draft. */
    public static boolean mayMove(Project project, int unit) {
        ObjectGuards guards = new ObjectGuards(project);
        requireMovable(guards, project, unit, true);
        return guards.allPassed();
    }

    /** The project after a move, for a verb that writes its own line of history. */
    public static Project moved(Project project, BitSet named, int to, boolean cascade) {
        if (to != Wave.NONE) {
            project.wave(to).refusalUnlessDraft().ifPresent(Refusal::raise);
        }
        ObjectGuards guards = new ObjectGuards(project);
        named.stream()
                .filter(unit -> project.waveOf(unit) != to)
                .forEach(unit -> requireMovable(guards, project, unit, to != Wave.NONE));
        guards.throwIfRefused();
        BitSet all = (BitSet) named.clone();
        if (cascade) {
            // Each object that is reached is forced to move, so together they are the fewest that restore the order.
            WaveOrder order = project.order();
            int place = Project.positionOf(to);
            Digraph needs = project.status().orderingNeeds();
            BitSet pulled = needs.reachedFrom(
                    named.stream(),
                    (user, need) -> project.position(need) > place && order.constrainsOrder(user, need));
            // A locked wave that needs a draft's object stands before it already, and says so.
            BitSet pushed = needs.reversed()
                    .reachedFrom(
                            named.stream(),
                            (need, user) -> project.position(user) < place
                                    && !project.isLocked(user)
                                    && order.constrainsOrder(user, need));
            pulled.stream()
                    .forEach(unit -> requireUnlocked(
                            guards,
                            project,
                            unit,
                            RefusalReason.CASCADES_FROM_APPROVED_WAVE,
                            RefusalReason.CASCADES_FROM_STARTED_WAVE));
            guards.throwIfRefused();
            all.or(pulled);
            all.or(pushed);
        }
        Project.Editor next = project.edit();
        all.stream().filter(unit -> project.waveOf(unit) != to).forEach(unit -> next.place(unit, to, true));
        return next.build();
    }

    /** An excluded object can leave a draft, but not enter one. */
    private static void requireMovable(ObjectGuards guards, Project project, int unit, boolean intoDraft) {
        guards.requireObject(unit);
        if (intoDraft) {
            guards.requireInScope(unit);
        }
        requireUnlocked(guards, project, unit, RefusalReason.IN_APPROVED_WAVE, RefusalReason.IN_STARTED_WAVE);
    }

    private static void requireUnlocked(
            ObjectGuards guards, Project project, int unit, RefusalReason ifApproved, RefusalReason ifStarted) {
        if (project.isLocked(unit)) {
            guards.refuse(unit, project.isFrozen(unit) ? ifStarted : ifApproved, project.waveOf(unit));
        }
    }

    private static void requireStayed(Project before, Project after, BitSet members, int number) {
        ObjectGuards guards = new ObjectGuards(before);
        members.stream()
                .filter(unit -> before.waveOf(unit) == number && after.waveOf(unit) != number)
                .forEach(unit -> guards.refuse(unit, RefusalReason.NEEDS_LEAVING_OBJECT));
        guards.throwIfRefused();
    }

    /** Takes the words for what was done or, of a move, for where it leads. */
    private static Change<EditImpact> change(
            Project before, Project after, BitSet named, Change.ChangeType action, int wave, String words) {
        BitSet moved = new BitSet();
        before.catalog()
                .objects()
                .filter(unit -> before.waveOf(unit) != after.waveOf(unit))
                .forEach(moved::set);
        BitSet cascaded = (BitSet) moved.clone();
        cascaded.andNot(named);
        IntPredicate touched = unit -> named.get(unit) || moved.get(unit);
        List<UnmetNeed> breaks = after.order()
                .breaks()
                .filter(unmet -> touched.test(unmet.object()) || touched.test(unmet.need()))
                .toList();
        EditImpact impact = new EditImpact(wave, moved, cascaded, breaks);
        if (moved.isEmpty() && before.waves().equals(after.waves())) {
            return new Change<>(before, null, impact);
        }
        String objects = Change.nameOrCount(before, moved);
        String summary = action == Change.ChangeType.MOVE
                ? "Moved %s to %s.".formatted(objects, words)
                : words + (moved.isEmpty() ? "" : ", which moved " + objects) + ".";
        return new Change<>(
                after,
                new Change.HistoryEvent(action, summary, wave, before.catalog().ids(moved.stream())),
                impact);
    }
}
