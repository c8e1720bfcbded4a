package io.waveplan.execution.engine;

import io.waveplan.execution.runners.RunStep;
import io.waveplan.execution.runners.RunnerKind;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.ProjectStatus;
import io.waveplan.projects.model.catalog.Task;
import io.waveplan.projects.model.catalog.TaskRoute;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Chooses which of the ready steps start: one that changes definitions, and some others beside it. */
final class StepScheduler {
    private final int parallelTasks;
    private final Map<Integer, RunStep> busy = new HashMap<>();

    /** Members of a cycle that failed to deploy, and get another try once one of the others is there. */
    private final BitSet failedTentatively = new BitSet();

    StepScheduler(int parallelTasks) {
        this.parallelTasks = parallelTasks;
    }

    boolean isIdle() {
        return busy.isEmpty();
    }

    List<RunStep> underWay() {
        return List.copyOf(busy.values());
    }

    boolean isBusy(int unit) {
        return busy.containsKey(unit);
    }

    /** Takes steps in deployment order, and gives those that now count as started. */
    List<RunStep> start(List<RunStep> ready, Project project) {
        List<RunStep> waiting =
                ready.stream().filter(step -> !isBusy(step.unit())).toList();
        List<RunStep> all =
                Stream.concat(busy.values().stream(), waiting.stream()).toList();
        // Deploying what happens to be converted first would leave the order to chance.
        boolean converting = all.stream().anyMatch(step -> step.task() == Task.CONVERT);
        // Creating a partition locks its siblings.
        boolean creatingTables = all.stream()
                .anyMatch(step -> step.runner() == RunnerKind.JDBC_DEPLOY
                        && project.catalog().route(step.unit()) == TaskRoute.TABLE);
        long defining = busy.values().stream()
                .filter(step -> step.runner().changesDefinitions())
                .count();
        List<RunStep> started = new ArrayList<>();
        if (defining == 0 && !converting) {
            nextDefinition(waiting, project).ifPresent(started::add);
        }
        waiting.stream()
                .filter(step ->
                        !step.runner().changesDefinitions() && !(creatingTables && step.task() == Task.MIGRATE_DATA))
                .limit(parallelTasks - (busy.size() - defining))
                .forEach(started::add);
        started.forEach(step -> busy.put(step.unit(), step));
        return started;
    }

    void end(RunStep step, boolean succeeded) {
        busy.remove(step.unit());
        if (succeeded && step.runner() == RunnerKind.JDBC_DEPLOY) {
            failedTentatively.clear();
        } else if (step.tentative()) {
            failedTentatively.set(step.unit());
        }
    }

    /** Deferred statements go first, as a materialized view may be about to read one that is to be refreshed. */
    private Optional<RunStep> nextDefinition(List<RunStep> waiting, Project project) {
        List<RunStep> deploys = waiting.stream()
                .filter(step -> step.runner() == RunnerKind.JDBC_DEPLOY)
                .toList();
        return waiting.stream()
                .filter(step -> step.runner() == RunnerKind.JDBC_DEFERRED)
                .findFirst()
                .or(() -> deploys.stream().findFirst().map(first -> inCycleOf(first, deploys, project.status())));
    }

    /** A plan can only guess which needs of a cycle bind late. Once all members have been tried, the first fails for good. */
    private RunStep inCycleOf(RunStep first, List<RunStep> deploys, ProjectStatus status) {
        List<RunStep> cycle = deploys.stream()
                .filter(step -> status.inOneCycle(step.unit(), first.unit()))
                .toList();
        return cycle.stream()
                .filter(step -> cycle.size() > 1 && !failedTentatively.get(step.unit()))
                .findFirst()
                .map(step -> new RunStep(step.unit(), step.task(), step.runner(), true))
                .orElse(first);
    }
}
