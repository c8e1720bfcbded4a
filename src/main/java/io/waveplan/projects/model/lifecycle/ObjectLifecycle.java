package io.waveplan.projects.model.lifecycle;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.waveplan.projects.model.Actor;
import io.waveplan.projects.model.Change;
import io.waveplan.projects.model.DeferredStatements;
import io.waveplan.projects.model.ObjectGuards;
import io.waveplan.projects.model.ObjectProgress;
import io.waveplan.projects.model.ObjectProgress.ObjectClaim;
import io.waveplan.projects.model.ObjectProgress.ScopeOverride;
import io.waveplan.projects.model.ObjectProgress.Waivers;
import io.waveplan.projects.model.ObjectState;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.ProjectStatus;
import io.waveplan.projects.model.Wave;
import io.waveplan.projects.model.catalog.Catalog;
import io.waveplan.projects.model.catalog.Task;
import io.waveplan.projects.model.catalog.TaskRoute;
import io.waveplan.projects.model.lifecycle.Transition.TransitionType;
import io.waveplan.projects.model.messages.Refusal;
import io.waveplan.projects.model.messages.RefusalReason;
import io.waveplan.projects.model.waves.WaveApprovals;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** The one state machine of objects. What differs between kinds of object is their {@link TaskRoute}. */
public final class ObjectLifecycle {
    private final Project project;
    private final ProjectStatus status;
    private final Catalog catalog;
    private final Transition transition;
    private final Actor actor;
    private final BitSet objects;
    private final Project.Editor next;
    private final ObjectGuards guards;
    private final Set<String> overridden = new TreeSet<>();

    private ObjectLifecycle(Project project, Transition transition, BitSet objects, Actor actor) {
        this.project = project;
        this.status = project.status();
        this.catalog = project.catalog();
        this.transition = transition;
        this.actor = actor;
        this.objects = objects;
        this.next = project.edit();
        this.guards = new ObjectGuards(project);
    }

    /** Applies a transition to all of the objects, or to none. The result is the units that changed. */
    public static Change<BitSet> apply(Project project, Transition transition, BitSet objects, Actor actor) {
        refusalOfActor(transition, actor).ifPresent(Refusal::raise);
        return new ObjectLifecycle(project, transition, objects, actor).apply();
    }

    /** Whether a transition passes its guards for one unit, and changes something. */
    static boolean allows(Project project, Transition transition, int unit, Actor actor) {
        BitSet one = new BitSet();
        one.set(unit);
        ObjectLifecycle trial = new ObjectLifecycle(project, transition, one, actor);
        trial.applyToEach();
        return refusalOfActor(transition, actor).isEmpty()
                && trial.guards.allPassed()
                && !trial.next.build().changedSince(project).isEmpty();
    }

    /** Opens {@code convert} again for those of the objects that have come no further. */
    public static Project reconvert(Project project, IntStream units) {
        Project.Editor next = project.edit();
        units.forEach(unit -> next.set(
                unit,
                project.progressOf(unit).with(project.progressOf(unit).tasks().unconverted())));
        return next.build();
    }

    /** The units that a filter chooses among. What is out of scope is only for the verbs that are about that. */
    public static IntStream candidates(Project project, TransitionType type) {
        Catalog catalog = project.catalog();
        return switch (type) {
            case EXCLUDE, INCLUDE, RELEASE -> catalog.objects();
            case WAIVE, UNWAIVE -> IntStream.range(0, catalog.size()).filter(catalog::isObjectOrMissing);
            default -> catalog.objects().filter(project::isInScope);
        };
    }

    private static Optional<Refusal> refusalOfActor(Transition transition, Actor actor) {
        return transition.takeOver() && !actor.admin()
                ? Optional.of(Refusal.of(RefusalReason.TAKE_OVER_NEEDS_ADMIN))
                : Optional.empty();
    }

    private void applyToEach() {
        IntConsumer step = switch (transition.type()) {
            case BEGIN -> this::begin;
            case RELEASE -> this::release;
            case ADVANCE -> this::advance;
            case RETRY -> this::retry;
            case SKIP -> this::skip;
            case SKIP_DEFERRED -> this::skipDeferred;
            case UNSKIP -> this::requireSkipped;
            case EXCLUDE -> this::exclude;
            case INCLUDE -> this::include;
            case WAIVE -> this::waive;
            case UNWAIVE -> unit -> next.set(unit, project.progressOf(unit).with(Waivers.NONE));
        };
        objects.stream().forEach(step);
        if (transition.type() == TransitionType.UNSKIP && guards.allPassed()) {
            returnToPool();
        }
    }

    private Change<BitSet> apply() {
        applyToEach();
        guards.throwIfRefused();
        Project after = next.build();
        if (transition.type() == TransitionType.INCLUDE) {
            WaveApprovals.requireApprovalsHold(project, after);
        }
        BitSet changed = after.changedSince(project);
        if (changed.isEmpty()) {
            return new Change<>(project, null, changed);
        }
        int[] waves = changed.stream().map(project::waveOf).distinct().limit(2).toArray();
        Change.HistoryEvent event = new Change.HistoryEvent(
                transition.type(),
                transition.describe(Change.nameOrCount(project, changed), List.copyOf(overridden)),
                waves.length == 1 ? waves[0] : Wave.NONE,
                catalog.ids(changed.stream()),
                transition.task());
        return new Change<>(after, event, changed);
    }

    private void begin(int unit) {
        requireOpen(unit);
        ObjectProgress progress = ownProgress(unit);
        ObjectClaim held = progress.claim();
        Instant since = held != null && held.owner().equals(actor.name()) ? held.since() : actor.now();
        next.set(unit, progress.claimed(new ObjectClaim(actor.name(), since, actor.now())));
    }

    private void release(int unit) {
        next.set(unit, ownProgress(unit).claimed(null));
    }

    private void advance(int unit) {
        requireOpen(unit);
        ObjectProgress progress = ownProgress(unit);
        Task task = requireNonNull(transition.task());
        Task current = status.taskOf(unit);
        if (current != task) {
            // A finished object has no current task, and is refused already.
            guards.refuse(unit, RefusalReason.WRONG_TASK, requireNonNullElse(current, task), task);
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
            guards.refuse(unit, RefusalReason.UNCONVERTED);
        }
        if (task == Task.DEPLOY) {
            status.blockersOf(unit).stream()
                    .filter(blocker -> !objects.get(blocker.need()))
                    .findFirst()
                    .ifPresent(blocker -> guards.refuse(
                            unit,
                            status.isInScope(blocker.need())
                                    ? RefusalReason.BLOCKED_BY_OBJECT_IN_SCOPE
                                    : RefusalReason.BLOCKED_BY_OBJECT_OUT_OF_SCOPE,
                            blocker.describe(project)));
        }
    }

    private void retry(int unit) {
        ObjectProgress progress = project.progressOf(unit);
        DeferredStatements left = progress.deferred();
        boolean ofDeferred = left != null
                && status.isDeployed(unit)
                && (left.error() != null
                        || (left.skipped() != null && progress.tasks().error() == null));
        if (!ofDeferred || status.taskOf(unit) != null) {
            requireOpen(unit);
        }
        ObjectProgress retried = ownProgress(unit).with(progress.tasks().retried());
        if (!ofDeferred && progress.tasks().error() == null) {
            guards.refuse(unit, RefusalReason.NOT_FAILED);
        }
        next.set(unit, ofDeferred ? retried.deferring(requireNonNull(left).retried()) : retried);
    }

    /** A task that failed only because of them can go on. */
    private void skipDeferred(int unit) {
        guards.requireInScope(unit);
        ObjectProgress progress = ownProgress(unit);
        DeferredStatements left = status.outstandingOf(unit);
        if (left == null) {
            guards.refuse(unit, RefusalReason.NOTHING_DEFERRED);
            return;
        }
        boolean failedTask =
                left.error() != null && left.error().equals(progress.tasks().error());
        next.set(
                unit,
                progress.with(failedTask ? progress.tasks().retried() : progress.tasks())
                        .deferring(left.skippedFor(transition.reason())));
    }

    private void skip(int unit) {
        if (!status.isDebt(unit)) {
            requireOpen(unit);
        }
        if (!project.isFrozen(unit)) {
            guards.refuse(unit, RefusalReason.NOT_IN_STARTED_WAVE);
        }
        next.set(unit, ownProgress(unit).claimed(null).skippedFor(transition.reason()));
    }

    private void requireSkipped(int unit) {
        guards.requireInScope(unit);
        if (status.stateOf(unit) != ObjectState.SKIPPED) {
            guards.refuse(unit, RefusalReason.NOT_SKIPPED);
        }
    }

    /** All that the objects held up goes with them, so that no wave is reopened or left standing before them. */
    private void returnToPool() {
        BitSet debt = status.heldUpBy(objects);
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
        next.set(unit, ownProgress(unit).claimed(null).with(new ScopeOverride(false, transition.reason())));
    }

    private void include(int unit) {
        guards.requireObject(unit);
        if (!status.isInScope(unit)) {
            next.set(unit, project.progressOf(unit).with(new ScopeOverride(true, transition.reason())));
        }
    }

    /** A missing or excluded unit is waived for all that need it. For any other object, its own such needs are. */
    private void waive(int unit) {
        ObjectProgress progress = project.progressOf(unit);
        if (!status.isInScope(unit)) {
            next.set(unit, progress.with(new Waivers(true, progress.waivers().needs())));
            return;
        }
        Set<String> needs =
                new HashSet<>(catalog.ids(catalog.needs().targets(unit).filter(need -> !status.isInScope(need))));
        if (needs.isEmpty()) {
            guards.refuse(unit, RefusalReason.NOTHING_TO_WAIVE);
        }
        needs.addAll(progress.waivers().needs());
        next.set(unit, progress.with(new Waivers(progress.waivers().forAll(), needs)));
    }

    private void requireOpen(int unit) {
        guards.requireInScope(unit);
        if (status.outstandingOf(unit) != null && status.taskOf(unit) == null) {
            guards.refuse(unit, RefusalReason.ONLY_DEFERRED_LEFT);
        }
        switch (status.stateOf(unit)) {
            case FINISHED -> guards.refuse(unit, RefusalReason.OBJECT_FINISHED);
            case SKIPPED -> guards.refuse(unit, RefusalReason.OBJECT_SKIPPED);
            case HELD_UP -> guards.refuse(unit, RefusalReason.OBJECT_HELD_UP);
            default -> {}
        }
    }

    /** The progress of an object, which nobody else may have claimed. */
    private ObjectProgress ownProgress(int unit) {
        ObjectProgress progress = project.progressOf(unit);
        ObjectClaim claim = progress.claim();
        if (claim == null || claim.owner().equals(actor.name())) {
            return progress;
        }
        if (transition.takeOver()) {
            overridden.add(claim.owner());
        } else {
            guards.refuse(unit, RefusalReason.ALREADY_CLAIMED, claim.owner(), claim.since());
        }
        return progress;
    }
}
