package io.waveplan.console.projects;

import static java.util.Objects.requireNonNull;

import io.waveplan.database.target.LossKind;
import io.waveplan.execution.WaveRunView;
import io.waveplan.execution.engine.DryRunReport;
import io.waveplan.execution.engine.WaveDryRun;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What a run would do, by object.
 *
 * @param tasks how many tasks each kind of runner would do, in words
 * @param objects the first ones, in deployment order
 */
record DryRunSummary(WaveRunView run, Map<String, Long> tasks, int total, List<List<WaveDryRun.PlannedStep>> objects) {
    private static final int MOST_LISTED = 200;

    static DryRunSummary of(WaveRunView run) {
        List<WaveDryRun.PlannedStep> steps = requireNonNull(run.steps());
        ProjectWording wording = new ProjectWording();
        Collection<List<WaveDryRun.PlannedStep>> objects = steps.stream()
                .collect(Collectors.groupingBy(WaveDryRun.PlannedStep::id, LinkedHashMap::new, Collectors.toList()))
                .values();
        return new DryRunSummary(
                run,
                steps.stream()
                        .collect(Collectors.groupingBy(
                                step -> wording.runner(step.runner()), LinkedHashMap::new, Collectors.counting())),
                objects.size(),
                objects.stream().limit(MOST_LISTED).toList());
    }

    /** The kinds of loss that the wave would wait for. */
    public List<LossKind> unaccepted() {
        return requireNonNull(run.losses()).stream()
                .filter(group -> !group.accepted())
                .map(DryRunReport.LossGroup::kind)
                .toList();
    }
}
