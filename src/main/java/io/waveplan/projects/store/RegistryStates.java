package io.waveplan.projects.store;

import io.waveplan.projects.model.ObjectProgress;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.ProjectStatus;
import io.waveplan.projects.model.TaskProgress;
import io.waveplan.projects.model.catalog.Task;
import io.waveplan.projects.model.catalog.TaskRoute;
import io.waveplan.scai.Status;
import io.waveplan.scai.Step;
import io.waveplan.scai.UnitState;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Translates between a project's progress and the statuses of registry documents. */
public final class RegistryStates {
    private static final Map<Task, Step> STEPS = new EnumMap<>(Task.class);

    static {
        Arrays.stream(Task.values()).forEach(task -> Step.ofTask(task.word()).ifPresent(step -> STEPS.put(task, step)));
    }

    private final Project project;
    private final ProjectStatus standing;
    private final int[] ranks;

    public RegistryStates(Project project) {
        this.project = project;
        this.standing = project.status();
        this.ranks = new int[project.catalog().size()];
        for (int wave : project.waves().keySet()) {
            int[] members = standing.membersOf(wave).filter(standing::isInScope).toArray();
            for (int at = 0; at < members.length; at++) {
                ranks[members[at]] = at + 1;
            }
        }
    }

    /**
     * The progress that a document records. A completed task vouches for those before it. An excluded one is passed
     * over, except that nothing counts as converted or deployed which wasn't.
     */
    static TaskProgress recordedIn(Map<Step, Status> statuses, TaskRoute route) {
        Set<Task> completed = EnumSet.noneOf(Task.class);
        Task failed = null;
        for (Task task : route.tasks()) {
            Step step = STEPS.get(task);
            Status status = step == null ? Status.PENDING : statuses.get(step);
            if (status == Status.COMPLETED) {
                completed.addAll(route.tasks().subList(0, route.tasks().indexOf(task) + 1));
                failed = null;
            } else if (status == Status.EXCLUDED && task != Task.CONVERT && task != Task.DEPLOY) {
                completed.add(task);
            } else if (status == Status.FAILED && failed == null) {
                failed = task;
            }
        }
        return TaskProgress.recorded(
                completed, failed == null ? null : "The input records that " + failed.word() + " failed.");
    }

    /** An object's wave and scope. */
    public UnitState placeOf(int unit) {
        return stateOf(unit, Map.of());
    }

    /** Also the statuses of the tasks that were reported here. What came from an input isn't handed back to it. */
    public UnitState stateOf(int unit) {
        ObjectProgress progress = project.progressOf(unit);
        Task current = standing.taskOf(unit);
        Map<Step, UnitState.Mark> marks = new EnumMap<>(Step.class);
        STEPS.forEach((task, step) -> {
            Instant at = progress.tasks().reported().get(task);
            ObjectProgress.ObjectClaim claim = progress.claim();
            if (at != null && progress.tasks().completed().contains(task)) {
                marks.put(step, new UnitState.Mark(Status.COMPLETED, at));
            } else if (task == current && progress.tasks().error() != null) {
                Optional.ofNullable(at).ifPresent(when -> marks.put(step, new UnitState.Mark(Status.FAILED, when)));
            } else if (task == current && (claim != null || at != null)) {
                Instant since = Stream.of(at, claim == null ? null : claim.refreshed())
                        .filter(Objects::nonNull)
                        .max(Comparator.naturalOrder())
                        .orElseThrow();
                marks.put(step, new UnitState.Mark(Status.IN_PROGRESS, since));
            }
        });
        return stateOf(unit, marks);
    }

    /** The scope is given only where the project has decided it, as the registry may know better since it was read. */
    private UnitState stateOf(int unit, Map<Step, UnitState.Mark> marks) {
        boolean decided = project.progressOf(unit).scoping() != null
                || standing.isInScope(unit) != project.catalog().unit(unit).isPlanned();
        Boolean inScope = decided ? standing.isInScope(unit) : null;
        return ranks[unit] == 0
                ? new UnitState(null, null, inScope, marks)
                : new UnitState(project.waveOf(unit), ranks[unit], inScope, marks);
    }
}
