package io.waveplan.projects.store;

import io.waveplan.intake.registry.documents.RegistryStep;
import io.waveplan.intake.registry.documents.StepStatus;
import io.waveplan.intake.registry.documents.UnitState;
import io.waveplan.projects.model.ObjectProgress;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.ProjectStatus;
import io.waveplan.projects.model.TaskProgress;
import io.waveplan.projects.model.catalog.Task;
import io.waveplan.projects.model.catalog.TaskRoute;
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
public final class RegistryStateMapper {
    private static final Map<Task, RegistryStep> STEPS = new EnumMap<>(Task.class);

    static {
        Arrays.stream(Task.values())
                .forEach(task -> RegistryStep.ofTask(task.word()).ifPresent(step -> STEPS.put(task, step)));
    }

    private final Project project;
    private final ProjectStatus projectStatus;
    private final int[] ranks;

    public RegistryStateMapper(Project project) {
        this.project = project;
        this.projectStatus = project.status();
        this.ranks = new int[project.catalog().size()];
        for (int wave : project.waves().keySet()) {
            int[] members = projectStatus
                    .membersOf(wave)
                    .filter(projectStatus::isInScope)
                    .toArray();
            for (int at = 0; at < members.length; at++) {
                ranks[members[at]] = at + 1;
            }
        }
    }

    /**
     * The progress that a document records. A completed task vouches for those before it. An excluded one is passed
     * over, except that nothing counts as converted or deployed which wasn't.
     */
    static TaskProgress recordedIn(Map<RegistryStep, StepStatus> statuses, TaskRoute route) {
        Set<Task> completed = EnumSet.noneOf(Task.class);
        Task failed = null;
        for (Task task : route.tasks()) {
            RegistryStep step = STEPS.get(task);
            StepStatus status = step == null ? StepStatus.PENDING : statuses.get(step);
            if (status == StepStatus.COMPLETED) {
                completed.addAll(route.tasks().subList(0, route.tasks().indexOf(task) + 1));
                failed = null;
            } else if (status == StepStatus.EXCLUDED && task != Task.CONVERT && task != Task.DEPLOY) {
                completed.add(task);
            } else if (status == StepStatus.FAILED && failed == null) {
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
        Task current = projectStatus.taskOf(unit);
        Map<RegistryStep, UnitState.TimedStatus> statuses = new EnumMap<>(RegistryStep.class);
        STEPS.forEach((task, step) -> {
            Instant at = progress.tasks().reported().get(task);
            ObjectProgress.ObjectClaim claim = progress.claim();
            if (at != null && progress.tasks().completed().contains(task)) {
                statuses.put(step, new UnitState.TimedStatus(StepStatus.COMPLETED, at));
            } else if (task == current && progress.tasks().error() != null) {
                Optional.ofNullable(at)
                        .ifPresent(when -> statuses.put(step, new UnitState.TimedStatus(StepStatus.FAILED, when)));
            } else if (task == current && (claim != null || at != null)) {
                Instant since = Stream.of(at, claim == null ? null : claim.refreshed())
                        .filter(Objects::nonNull)
                        .max(Comparator.naturalOrder())
                        .orElseThrow();
                statuses.put(step, new UnitState.TimedStatus(StepStatus.IN_PROGRESS, since));
            }
        });
        return stateOf(unit, statuses);
    }

    /** The scope is given only where the project has decided it, as the registry may know better since it was read. */
    private UnitState stateOf(int unit, Map<RegistryStep, UnitState.TimedStatus> statuses) {
        boolean decided = project.progressOf(unit).scopeOverride() != null
                || projectStatus.isInScope(unit) != project.catalog().unit(unit).isPlanned();
        Boolean inScope = decided ? projectStatus.isInScope(unit) : null;
        return ranks[unit] == 0
                ? new UnitState(null, null, inScope, statuses)
                : new UnitState(project.waveOf(unit), ranks[unit], inScope, statuses);
    }
}
