package io.waveplan.execution.engine;

import io.waveplan.execution.store.WaveRun;
import io.waveplan.platform.storage.StorageFailures;
import io.waveplan.projects.model.Actor;
import io.waveplan.projects.model.Change;
import io.waveplan.projects.model.ObjectProgress;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.catalog.Task;
import io.waveplan.projects.model.lifecycle.ObjectLifecycle;
import io.waveplan.projects.model.lifecycle.Transition;
import io.waveplan.projects.model.lifecycle.Transition.TransitionType;
import io.waveplan.projects.model.messages.RefusedException;
import io.waveplan.projects.store.ProjectSnapshot;
import io.waveplan.projects.store.ProjectStore;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tells the lifecycle what a run does, as any other actor would. */
record LifecycleReporter(ProjectStore store, WaveRun run, Clock clock) {
    /** Empty if the project has been deleted. */
    Optional<ProjectSnapshot> loadProject() {
        return StorageFailures.waitingOutLock(
                () -> store.findById(run.projectId()).map(store::open));
    }

    private boolean owns(Project project, int unit) {
        ObjectProgress.ObjectClaim claim = project.progressOf(unit).claim();
        return claim != null && claim.owner().equals(run.actorName());
    }

    /** @throws RefusedException if somebody was quicker */
    void claim(ProjectSnapshot snapshot, IntStream units) {
        apply(
                snapshot,
                Transition.of(TransitionType.BEGIN, null),
                units.filter(unit -> !owns(snapshot.project(), unit)));
    }

    /** Gives up those of its claims that match, and that it still has. */
    void release(ProjectSnapshot snapshot, IntPredicate unwanted) {
        Function<Project, BitSet> own =
                project -> bits(project.catalog().objects().filter(unit -> owns(project, unit) && unwanted.test(unit)));
        if (!own.apply(snapshot.project()).isEmpty()) {
            change(snapshot, Transition.of(TransitionType.RELEASE, null), own);
        }
    }

    /** @throws RefusedException if the object has been taken over, skipped or blocked meanwhile */
    void advance(ProjectSnapshot snapshot, int unit, Task task, @Nullable String error) {
        apply(
                snapshot,
                error == null ? Transition.completed(task) : Transition.failed(task, error),
                IntStream.of(unit));
    }

    private void apply(ProjectSnapshot snapshot, Transition transition, IntStream units) {
        BitSet objects = bits(units);
        if (!objects.isEmpty()) {
            change(snapshot, transition, project -> objects);
        }
    }

    private void change(ProjectSnapshot snapshot, Transition transition, Function<Project, BitSet> objects) {
        report(snapshot, project -> ObjectLifecycle.apply(project, transition, objects.apply(project), actor()));
    }

    /** Applies a verb in the run's name. */
    <T> void report(ProjectSnapshot snapshot, Function<Project, Change<T>> verb) {
        StorageFailures.waitingOutLock(() -> store.change(snapshot, actor(), false, now -> verb.apply(now.project())));
    }

    private Actor actor() {
        return new Actor(run.actorName(), false, clock.instant().truncatedTo(ChronoUnit.MILLIS));
    }

    private static BitSet bits(IntStream units) {
        return units.collect(BitSet::new, BitSet::set, BitSet::or);
    }
}
