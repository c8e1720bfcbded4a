package io.waveplan.projects.model;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.waveplan.projects.model.Refusal.Code;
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

/** The one state machine of objects. What differs between kinds of object is their {@link Route}. */
public final class Lifecycle {
    private final Project project;
    private final Standing standing;
    private final Catalog catalog;
    private final Transition transition;
    private final Actor actor;
    private final BitSet objects;
    private final Project.Editor next;
    private final Obstacles obstacles;
    private final Set<String> overridden = new TreeSet<>();

    private Lifecycle(Project project, Transition transition, BitSet objects, Actor actor) {
        this.project = project;
        this.standing = project.standing();
        this.catalog = project.catalog();
        this.transition = transition;
        this.actor = actor;
        this.objects = objects;
        this.next = project.edit();
        this.obstacles = new Obstacles(project);
    }

    /** Applies a transition to all of the objects, or to none. The result is the units that changed. */
    public static Change<BitSet> apply(Project project, Transition transition, BitSet objects, Actor actor) {
        if (transition.takeOver() && !actor.admin()) {
            throw Refusal.of(Code.FORBIDDEN, "Only an admin can take a claim over. Ask its owner to release it.");
        }
        return new Lifecycle(project, transition, objects, actor).apply();
    }

    /** The units that a filter chooses among. What is out of scope is only for the verbs that are about that. */
    public static IntStream candidates(Project project, Transition.Status status) {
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
            case UNWAIVE -> unit -> next.set(unit, project.work(unit).with(Work.Waivers.NONE));
        };
        objects.stream().forEach(step);
        obstacles.refuse();
        if (transition.status() == Transition.Status.UNSKIP) {
            returnToPool();
        }
        Project after = next.build();
        if (transition.status() == Transition.Status.INCLUDE) {
            Admission.requireApprovalsHold(project, after);
        }
        BitSet changed = after.changedSince(project);
        if (changed.isEmpty()) {
            return new Change<>(project, null, changed);
        }
        int[] waves = changed.stream().map(project::waveOf).distinct().limit(2).toArray();
        Change.Event event = new Change.Event(
                transition.status(),
                transition.describe(Change.describe(project, changed), List.copyOf(overridden)),
                waves.length == 1 ? waves[0] : Wave.NONE,
                catalog.ids(changed.stream()));
        return new Change<>(after, event, changed);
    }

    private void begin(int unit) {
        requireOpen(unit);
        Work work = ownWork(unit);
        Work.Claim held = work.claim();
        Instant since = held != null && held.owner().equals(actor.name()) ? held.since() : actor.now();
        next.set(unit, work.claimed(new Work.Claim(actor.name(), since, actor.now())));
    }

    private void release(int unit) {
        next.set(unit, ownWork(unit).claimed(null));
    }

    private void advance(int unit) {
        requireOpen(unit);
        Work work = ownWork(unit);
        Task task = requireNonNull(transition.task());
        Task current = standing.taskOf(unit);
        if (current != task) {
            obstacles.add(
                    unit,
                    Code.WRONG_TASK,
                    () -> "is at the task %s, not %s. Report that one."
                            .formatted(requireNonNull(current).word(), task.word()));
        } else if (transition.error() != null) {
            next.set(unit, work.with(work.tasks().failed(task, transition.error(), actor.now())));
        } else {
            requireCompletable(unit, task);
            Work advanced = work.with(work.tasks().completed(task, actor.now()));
            next.set(unit, advanced.tasks().isFinished(catalog.route(unit)) ? advanced.claimed(null) : advanced);
        }
    }

    private void requireCompletable(int unit, Task task) {
        if (task == Task.ETL_STABILIZATION && catalog.facts().unconverted().get(unit)) {
            obstacles.add(
                    unit,
                    Code.UNCONVERTED,
                    () -> "has no package folder, so it can't be stabilized. Convert it, and load the catalog again.");
        }
        if (task == Task.DEPLOY) {
            standing.blockersOf(unit).stream()
                    .filter(blocker -> !objects.get(blocker.need()))
                    .findFirst()
                    .ifPresent(blocker -> obstacles.add(
                            unit,
                            Code.BLOCKED,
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
        Work work = ownWork(unit);
        if (work.tasks().error() == null) {
            obstacles.add(unit, Code.NOT_FAILED, () -> "has no failed task to try again.");
        }
        next.set(unit, work.with(work.tasks().retried()));
    }

    private void skip(int unit) {
        if (!standing.isDebt(unit)) {
            requireOpen(unit);
        }
        if (!project.isFrozen(unit)) {
            obstacles.add(
                    unit,
                    Code.WAVE_NOT_STARTED,
                    () -> "is in no wave that has started, so it can't be skipped. Move it or exclude it.");
        }
        next.set(unit, ownWork(unit).claimed(null).skippedFor(transition.reason()));
    }

    private void requireSkipped(int unit) {
        obstacles.requireInScope(unit);
        if (standing.stateOf(unit) != ObjectState.SKIPPED) {
            obstacles.add(
                    unit,
                    Code.NOT_SKIPPED,
                    () -> "isn't skipped. An object that is held up comes back when what holds it up is unskipped.");
        }
    }

    /** All that the objects held up goes with them, so that no wave is reopened or left standing before them. */
    private void returnToPool() {
        BitSet debt = standing.heldUpBy(objects);
        debt.or(objects);
        Map<Integer, List<Wave.Returned>> records = new HashMap<>();
        debt.stream().forEach(unit -> {
            Work work = project.work(unit);
            if (project.isLocked(unit)) {
                String reason = requireNonNullElse(work.skipped(), "It was held up by something skipped.");
                records.computeIfAbsent(project.waveOf(unit), first -> new ArrayList<>())
                        .add(new Wave.Returned(catalog.id(unit), catalog.name(unit), reason, actor.now()));
            }
            next.place(unit, Wave.NONE, false);
            next.set(unit, work.skippedFor(null).with(work.tasks().retried()));
        });
        records.forEach((wave, returned) -> next.put(project.wave(wave).recording(returned)));
    }

    private void exclude(int unit) {
        obstacles.requireObject(unit);
        next.set(unit, ownWork(unit).claimed(null).with(new Work.Scoping(false, transition.reason())));
    }

    private void include(int unit) {
        obstacles.requireObject(unit);
        if (!standing.isInScope(unit)) {
            next.set(unit, project.work(unit).with(new Work.Scoping(true, transition.reason())));
        }
    }

    /** A missing or excluded unit is waived for all that need it. For any other object, its own such needs are. */
    private void waive(int unit) {
        Work work = project.work(unit);
        if (!standing.isInScope(unit)) {
            next.set(unit, work.with(new Work.Waivers(true, work.waivers().needs())));
            return;
        }
        Set<String> needs =
                new HashSet<>(catalog.ids(catalog.needs().targets(unit).filter(need -> !standing.isInScope(need))));
        if (needs.isEmpty()) {
            obstacles.add(
                    unit, Code.NOTHING_TO_WAIVE, () -> "is in scope, and needs nothing that is missing or excluded.");
        }
        needs.addAll(work.waivers().needs());
        next.set(unit, work.with(new Work.Waivers(work.waivers().forAll(), needs)));
    }

    private void requireOpen(int unit) {
        obstacles.requireInScope(unit);
        switch (standing.stateOf(unit)) {
            case FINISHED -> obstacles.add(unit, Code.OBJECT_FINISHED, () -> "is finished.");
            case SKIPPED -> obstacles.add(unit, Code.OBJECT_SKIPPED, () -> "is skipped. Unskip it first.");
            case HELD_UP ->
                obstacles.add(unit, Code.OBJECT_HELD_UP, () -> "is held up by something skipped. Unskip that first.");
            default -> {}
        }
    }

    /** The work on an object that nobody else has claimed. */
    private Work ownWork(int unit) {
        Work work = project.work(unit);
        Work.Claim claim = work.claim();
        if (claim == null || claim.owner().equals(actor.name())) {
            return work;
        }
        if (transition.takeOver()) {
            overridden.add(claim.owner());
        } else {
            obstacles.add(
                    unit,
                    Code.ALREADY_CLAIMED,
                    () -> "is claimed by %s, since %s. Ask them to release it, or an admin to add takeOver."
                            .formatted(claim.owner(), claim.since()));
        }
        return work;
    }
}
