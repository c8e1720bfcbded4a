package io.waveplan.projects.model.lifecycle;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.waveplan.projects.model.Actor;
import io.waveplan.projects.model.Change;
import io.waveplan.projects.model.ObjectGuards;
import io.waveplan.projects.model.ObjectProgress;
import io.waveplan.projects.model.ObjectState;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.ProjectStatus;
import io.waveplan.projects.model.Wave;
import io.waveplan.projects.model.catalog.Catalog;
import io.waveplan.projects.model.catalog.Task;
import io.waveplan.projects.model.catalog.TaskRoute;
import io.waveplan.projects.model.messages.RefusedException;
import io.waveplan.projects.model.messages.RefusedException.RefusalCode;
import io.waveplan.projects.model.waves.Admission;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** The one state machine of objects. What differs between kinds of object is their {@link TaskRoute}. */
public final class ObjectLifecycle {
    private final Project project;
    private final ProjectStatus standing;
    private final Catalog catalog;
    private final Transition transition;
    private final Actor actor;
    private final BitSet objects;
    private final Project.Editor next;
    private final ObjectGuards guards;
    private final Set<String> overridden = new TreeSet<>();

    private ObjectLifecycle(Project project, Transition transition, BitSet objects, Actor actor) {
        this.project = project;
        this.standing = project.status();
        this.catalog = project.catalog();
        this.transition = transition;
        this.actor = actor;
        this.objects = objects;
        this.next = project.edit();
        this.guards = new ObjectGuards(project);
    }

    /** Applies a transition to all of the objects, or to none. The result is the units that changed. */
    public static Change<BitSet> apply(Project project, Transition transition, BitSet objects, Actor actor) {
        if (transition.takeOver() && !actor.admin()) {
            throw RefusedException.of(
                    RefusalCode.FORBIDDEN, "Only an admin can take a claim over. Ask its owner to release it.");
        }
        return new ObjectLifecycle(project, transition, objects, actor).apply();
    }

    /** The units that a filter chooses among. What is out of scope is only for the verbs that are about that. */
    public static IntStream candidates(Project project, Transition.TransitionType status) {
        Catalog catalog = project.catalog();
        return switch (status) {
            case EXCLUDE, INCLUDE, RELEASE -> catalog.objects();
            case WAIVE, UNWAIVE -> IntStream.range(0, catalog.size()).filter(catalog::isObjectOrMissing);
            default -> catalog.objects().filter(project::isInScope);
        };
    }

    private Change<BitSet> apply() {
        IntConsumer step = switch (transition.status()) {
            case BEGIN -> this::begin;
            case RELEASE -> this::release;
            case ADVANCE -> this::advance;
            case RETRY -> this::retry;
            case SKIP -> this::skip;
            case UNSKIP -> this::requireSkipped;
            case EXCLUDE -> this::exclude;
            case INCLUDE -> this::include;
            case WAIVE -> this::waive;
            case UNWAIVE -> unit -> next.set(unit, project.progressOf(unit).with(ObjectProgress.Waivers.NONE));
        };
        objects.stream().forEach(step);
        guards.throwIfRefused();
        if (transition.status() == Transition.TransitionType.UNSKIP) {
            returnToPool();
        }
        Project after = next.build();
        if (transition.status() == Transition.TransitionType.INCLUDE) {
            Admission.requireApprovalsHold(project, after);
        }
        BitSet changed = after.changedSince(project);
        if (changed.isEmpty()) {
            return new Change<>(project, null, changed);
        }
        int[] waves = changed.stream().map(project::waveOf).distinct().limit(2).toArray();
        Change.HistoryEvent event = new Change.HistoryEvent(
                transition.status(),
                transition.describe(Change.describe(project, changed), List.copyOf(overridden)),
                waves.length == 1 ? waves[0] : Wave.NONE,
                catalog.ids(changed.stream()));
        return new Change<>(after, event, changed);
    }

    private void begin(int unit) {
        requireOpen(unit);
        ObjectProgress progress = ownWork(unit);
        ObjectProgress.ObjectClaim held = progress.claim();
        Instant since = held != null && held.owner().equals(actor.name()) ? held.since() : actor.now();
        next.set(unit, progress.claimed(new ObjectProgress.ObjectClaim(actor.name(), since, actor.now())));
    }

    private void release(int unit) {
        next.set(unit, ownWork(unit).claimed(null));
    }

    private void advance(int unit) {
        requireOpen(unit);
        ObjectProgress progress = ownWork(unit);
        Task task = requireNonNull(transition.task());
        Task current = standing.taskOf(unit);
        if (current != task) {
            guards.add(
                    unit,
                    RefusalCode.WRONG_TASK,
                    () -> "is at the task %s, not %s. Report that one."
                            .formatted(requireNonNull(current).word(), task.word()));
        } else if (transition.error() != null) {
            next.set(unit, progress.with(progress.tasks().failed(task, transition.error(), actor.now())));
        } else {
            requireCompletable(unit, task);
            ObjectProgress advanced = progress.with(progress.tasks().completed(task, actor.now()));
            next.set(unit, advanced.tasks().isFinished(catalog.route(unit)) ? advanced.claimed(null) : advanced);
        }
    }

    private void requireCompletable(int unit, Task task) {
        if (task == Task.ETL_STABILIZATION && catalog.facts().unconverted().get(unit)) {
            guards.add(
                    unit,
                    RefusalCode.UNCONVERTED,
                    () -> "has no package folder, so it can't be stabilized. Convert it, and load the catalog again.");
        }
        if (task == Task.DEPLOY) {
            standing.blockersOf(unit).stream()
                    .filter(blocker -> !objects.get(blocker.need()))
                    .findFirst()
                    .ifPresent(blocker -> guards.add(
                            unit,
                            RefusalCode.BLOCKED,
                            () -> "is blocked: %s. %s"
                                    .formatted(
                                            blocker.describe(project),
                                            standing.isInScope(blocker.need())
                                                    ? "Deploy that first, or skip this."
                                                    : "Waive that if it exists on the target, or isn't needed.")));
        }
    }

    private void retry(int unit) {
        requireOpen(unit);
        ObjectProgress progress = ownWork(unit);
        if (progress.tasks().error() == null) {
            guards.add(unit, RefusalCode.NOT_FAILED, () -> "has no failed task to try again.");
        }
        next.set(unit, progress.with(progress.tasks().retried()));
    }

    private void skip(int unit) {
        if (!standing.isDebt(unit)) {
            requireOpen(unit);
        }
        if (!project.isFrozen(unit)) {
            guards.add(
                    unit,
                    RefusalCode.WAVE_NOT_STARTED,
                    () -> "is in no wave that has started, so it can't be skipped. Move it or exclude it.");
        }
        next.set(unit, ownWork(unit).claimed(null).skippedFor(transition.reason()));
    }

    private void requireSkipped(int unit) {
        guards.requireInScope(unit);
        if (standing.stateOf(unit) != ObjectState.SKIPPED) {
            guards.add(
                    unit,
                    RefusalCode.NOT_SKIPPED,
                    () -> "isn't skipped. An object that is held up comes back when what holds it up is unskipped.");
        }
    }

    /** All that the objects held up goes with them, so that no wave is reopened or left standing before them. */
    private void returnToPool() {
        BitSet debt = standing.heldUpBy(objects);
        debt.or(objects);
        Map<Integer, List<Wave.ReturnedObject>> records = new HashMap<>();
        debt.stream().forEach(unit -> {
            ObjectProgress progress = project.progressOf(unit);
            if (project.isLocked(unit)) {
                String reason = requireNonNullElse(progress.skipped(), "It was held up by something skipped.");
                records.computeIfAbsent(project.waveOf(unit), first -> new ArrayList<>())
                        .add(new Wave.ReturnedObject(catalog.id(unit), catalog.name(unit), reason, actor.now()));
            }
            next.place(unit, Wave.NONE, false);
            next.set(unit, progress.skippedFor(null).with(progress.tasks().retried()));
        });
        records.forEach((wave, returned) -> next.put(project.wave(wave).withReturned(returned)));
    }

    private void exclude(int unit) {
        guards.requireObject(unit);
        next.set(unit, ownWork(unit).claimed(null).with(new ObjectProgress.ScopeOverride(false, transition.reason())));
    }

    private void include(int unit) {
        guards.requireObject(unit);
        if (!standing.isInScope(unit)) {
            next.set(unit, project.progressOf(unit).with(new ObjectProgress.ScopeOverride(true, transition.reason())));
        }
    }

    /** A missing or excluded unit is waived for all that need it. For any other object, its own such needs are. */
    private void waive(int unit) {
        ObjectProgress progress = project.progressOf(unit);
        if (!standing.isInScope(unit)) {
            next.set(
                    unit,
                    progress.with(
                            new ObjectProgress.Waivers(true, progress.waivers().needs())));
            return;
        }
        Set<String> needs =
                new HashSet<>(catalog.ids(catalog.needs().targets(unit).filter(need -> !standing.isInScope(need))));
        if (needs.isEmpty()) {
            guards.add(
                    unit,
                    RefusalCode.NOTHING_TO_WAIVE,
                    () -> "is in scope, and needs nothing that is missing or excluded.");
        }
        needs.addAll(progress.waivers().needs());
        next.set(
                unit,
                progress.with(new ObjectProgress.Waivers(progress.waivers().forAll(), needs)));
    }

    private void requireOpen(int unit) {
        guards.requireInScope(unit);
        switch (standing.stateOf(unit)) {
            case FINISHED -> guards.add(unit, RefusalCode.OBJECT_FINISHED, () -> "is finished.");
            case SKIPPED -> guards.add(unit, RefusalCode.OBJECT_SKIPPED, () -> "is skipped. Unskip it first.");
            case HELD_UP ->
                guards.add(
                        unit, RefusalCode.OBJECT_HELD_UP, () -> "is held up by something skipped. Unskip that first.");
            default -> {}
        }
    }

    /** The work on an object that nobody else has claimed. */
    private ObjectProgress ownWork(int unit) {
        ObjectProgress progress = project.progressOf(unit);
        ObjectProgress.ObjectClaim claim = progress.claim();
        if (claim == null || claim.owner().equals(actor.name())) {
            return progress;
        }
        if (transition.takeOver()) {
            overridden.add(claim.owner());
        } else {
            guards.add(
                    unit,
                    RefusalCode.ALREADY_CLAIMED,
                    () -> "is claimed by %s, since %s. Ask them to release it, or an admin to add takeOver."
                            .formatted(claim.owner(), claim.since()));
        }
        return progress;
    }
}
