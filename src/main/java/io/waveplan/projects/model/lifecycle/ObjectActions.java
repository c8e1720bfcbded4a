package io.waveplan.projects.model.lifecycle;

import io.waveplan.projects.model.Actor;
import io.waveplan.projects.model.ObjectProgress;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.ProjectStatus;
import io.waveplan.projects.model.catalog.Task;
import io.waveplan.projects.model.lifecycle.Transition.TransitionType;
import io.waveplan.projects.model.waves.DraftEdits;

/**
 * What an actor can usefully do to one object next. Each answer tries the transition itself, so it has that verb's
 * guards. What would change nothing, or unblock nothing, is left out.
 */
public final class ObjectActions {
    /** Stands for the reason or the error that a person would give. */
    private static final String ANY_TEXT = "";

    private final Project project;
    private final ProjectStatus status;
    private final int unit;
    private final Actor actor;

    public ObjectActions(Project project, int unit, Actor actor) {
        this.project = project;
        this.status = project.status();
        this.unit = unit;
        this.actor = actor;
    }

    public boolean mayClaim() {
        return project.progressOf(unit).claim() == null && allows(TransitionType.BEGIN);
    }

    public boolean mayTakeOver() {
        ObjectProgress.ObjectClaim claim = project.progressOf(unit).claim();
        return claim != null
                && !claim.owner().equals(actor.name())
                && allows(new Transition(TransitionType.BEGIN, null, null, null, true));
    }

    public boolean mayRelease() {
        return allows(TransitionType.RELEASE);
    }

    public boolean mayComplete() {
        Task task = status.taskOf(unit);
        return task != null && allows(Transition.completed(task));
    }

    /** Whether it is ETL that has to be converted, and loaded again, before it can be stabilized. */
    public boolean awaitsConversion() {
        return project.catalog().facts().unconverted().get(unit);
    }

    public boolean mayFail() {
        Task task = status.taskOf(unit);
        return task != null && allows(Transition.failed(task, ANY_TEXT));
    }

    public boolean mayRetry() {
        return allows(TransitionType.RETRY);
    }

    public boolean maySkip() {
        return !status.isDebt(unit) && allows(TransitionType.SKIP);
    }

    public boolean maySkipDeferred() {
        return allows(TransitionType.SKIP_DEFERRED);
    }

    public boolean mayUnskip() {
        return allows(TransitionType.UNSKIP);
    }

    public boolean mayExclude() {
        return status.isInScope(unit) && allows(TransitionType.EXCLUDE);
    }

    public boolean mayInclude() {
        return allows(TransitionType.INCLUDE);
    }

    public boolean mayWaive() {
        boolean unblocks = status.isInScope(unit)
                ? status.blockersOf(unit).stream().anyMatch(blocker -> !status.isInScope(blocker.need()))
                : project.catalog().users().degree(unit) > 0;
        return unblocks && allows(TransitionType.WAIVE);
    }

    public boolean mayUnwaive() {
        return allows(TransitionType.UNWAIVE);
    }

    public boolean mayMove() {
        return DraftEdits.mayMove(project, unit);
    }

    private boolean allows(TransitionType type) {
        return allows(Transition.of(type, ANY_TEXT));
    }

    private boolean allows(Transition transition) {
        return ObjectLifecycle.allows(project, transition, unit, actor);
    }
}
