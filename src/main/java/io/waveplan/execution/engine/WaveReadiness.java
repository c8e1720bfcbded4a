package io.waveplan.execution.engine;

import static java.util.Objects.requireNonNull;

import io.waveplan.estate.Phase;
import io.waveplan.execution.runners.NextStep;
import io.waveplan.execution.runners.NextStep.WaitReason;
import io.waveplan.execution.runners.NextStep.WaitReason.StepWait;
import io.waveplan.execution.runners.RowDependencies;
import io.waveplan.execution.runners.RunContext;
import io.waveplan.execution.runners.RunStep;
import io.waveplan.execution.runners.RunnerKind;
import io.waveplan.execution.runners.TaskRunners;
import io.waveplan.execution.store.WaveRun;
import io.waveplan.execution.store.WaveRun.WaveRunMode;
import io.waveplan.projects.model.DeferredStatements;
import io.waveplan.projects.model.ObjectProgress;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.ProjectStatus;
import io.waveplan.projects.model.catalog.Task;
import it.unimi.dsi.fastutil.ints.Int2IntMap;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What can be done in a wave at one moment, and what each other object waits for.
 *
 * <p>Beyond the lifecycle's own rules, an object waits only for the rows of tables that stand before it, or for a
 * routine, which waits for no rows. Only a trigger and deferred statements wait for later tables, and nothing waits for
 * them. So no wait closes a loop.
 */
public final class WaveReadiness {
    private final RunContext context;
    private final TaskRunners runners;
    private final RowDependencies rows;
    private final Project project;
    private final ProjectStatus status;
    private final WaveRun run;
    private final int[] members;
    private final Int2IntMap positionOf = new Int2IntOpenHashMap();

    public WaveReadiness(RunContext context, TaskRunners runners, Project project, WaveRun run) {
        this.context = context;
        this.runners = runners;
        this.rows = runners.rows();
        this.project = project;
        this.status = project.status();
        this.run = run;
        this.members = project.waves().containsKey(run.wave())
                ? status.membersOf(run.wave()).toArray()
                : new int[0];
        IntStream.range(0, members.length).forEach(position -> positionOf.put(members[position], position));
    }

    public NextStep nextStepOf(int unit) {
        Task task = status.taskOf(unit);
        DeferredStatements deferred = outstandingOf(unit);
        if (task == null) {
            return deferred == null || deferred.error() != null ? NextStep.NOTHING : deferredStep(unit, other -> true);
        }
        if (!status.isOpen(unit) || (run.mode() == WaveRunMode.TRANSLATE && task != Task.CONVERT)) {
            return NextStep.NOTHING;
        }
        NextStep own = runners.choose(unit, task);
        ObjectProgress progress = project.progressOf(unit);
        ObjectProgress.ObjectClaim claim = progress.claim();
        if (progress.tasks().error() != null) {
            return own.waiting(WaitReason.FAILED.about(""));
        }
        if (claim != null && !claim.owner().equals(run.actorName())) {
            return own.waiting(WaitReason.CLAIMED.about(claim.owner()));
        }
        if (deferred != null && task != Task.MIGRATE_DATA) {
            NextStep first = deferredStep(unit, other -> true);
            // What waits only for a later wave is left to that wave's run.
            if (first.isReady() || !deferredStep(unit, positionOf::containsKey).isReady()) {
                return first;
            }
        }
        return own.runner() == null
                ? own
                : runners.losses()
                        .waitOf(unit, task, project)
                        .or(() -> waitOf(unit, task))
                        .map(own::waiting)
                        .orElse(own);
    }

    /** The steps that can start, in deployment order. What earlier waves have left comes first. */
    List<RunStep> readySteps() {
        IntStream leftOver = status.objects()
                .filter(unit ->
                        outstandingOf(unit) != null && status.taskOf(unit) == null && !positionOf.containsKey(unit));
        List<RunStep> steps = new ArrayList<>();
        IntStream.concat(leftOver, members()).forEach(unit -> {
            NextStep next = nextStepOf(unit);
            if (next.isReady()) {
                steps.add(new RunStep(unit, status.taskOf(unit), requireNonNull(next.runner()), false));
            }
        });
        return steps;
    }

    IntStream members() {
        return Arrays.stream(members);
    }

    /** Why the deferred statements of another wave's object failed in this run, if any did. */
    Optional<String> deferredError() {
        return status.objects()
                .filter(unit -> {
                    DeferredStatements left = outstandingOf(unit);
                    return left != null && left.failedIn() == run.wave() && !positionOf.containsKey(unit);
                })
                .mapToObj(unit -> "The deferred statements of %s failed: %s"
                        .formatted(context.catalog().id(unit), status.errorOf(unit)))
                .findFirst();
    }

    private @Nullable DeferredStatements outstandingOf(int unit) {
        return context.hasTarget() && run.mode() == WaveRunMode.RUN ? status.outstandingOf(unit) : null;
    }

    /** The step of an object's deferred statements, as far as the counted objects go. */
    private NextStep deferredStep(int unit, IntPredicate counted) {
        NextStep deferred = NextStep.of(RunnerKind.JDBC_DEFERRED);
        return undeployed(IntStream.concat(context.needsOf(unit), rows.missingPolicies(unit, project))
                        .filter(counted))
                .or(() -> withoutRows(rows.missing(unit, project).filter(counted)))
                .map(deferred::waiting)
                .orElse(deferred);
    }

    private Optional<StepWait> waitOf(int unit, Task task) {
        IntPredicate earlier = other -> positionOf.getOrDefault(other, Integer.MAX_VALUE) < positionOf.get(unit);
        if (task == Task.MIGRATE_DATA) {
            // A check in a cycle may call a routine, whose body may call another.
            IntStream routines = status.isInCycle(unit)
                    ? members()
                            .filter(other ->
                                    context.typeOf(other).phase() == Phase.FUNCTION && status.inOneCycle(unit, other))
                    : IntStream.empty();
            return undeployed(routines)
                    .or(() -> withoutRows(context.needsOf(unit)
                            .filter(earlier)
                            .filter(need -> RowDependencies.lacksRows(need, project))));
        }
        if (task != Task.DEPLOY) {
            return Optional.empty();
        }
        Optional<StepWait> blocked = status.blockersOf(unit).stream()
                .findFirst()
                .map(need -> WaitReason.UNMET_NEED.about(need.describe(project)));
        if (context.hasCategory(unit, "TRIGGER") || context.hasCategory(unit, "POLICY")) {
            return blocked.or(() -> withoutRows(rows.missing(unit, project).filter(positionOf::containsKey)));
        }
        return context.hasCategory(unit, "INDEX") || context.hasCategory(unit, "MATERIALIZED_VIEW")
                ? blocked.or(() -> withoutRows(rows.missing(unit, project).filter(earlier)))
                : blocked;
    }

    private Optional<StepWait> undeployed(IntStream units) {
        return first(
                units.filter(unit -> status.isOpen(unit) && !status.isDeployed(unit)), WaitReason.NEED_NOT_DEPLOYED);
    }

    private Optional<StepWait> withoutRows(IntStream tables) {
        return first(tables, WaitReason.ROWS_NOT_COPIED);
    }

    private Optional<StepWait> first(IntStream units, WaitReason reason) {
        return units.mapToObj(unit -> reason.about(context.catalog().name(unit)))
                .findFirst();
    }
}
