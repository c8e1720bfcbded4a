package io.waveplan.report;

import io.waveplan.estate.Estate;
import io.waveplan.estate.InvalidInputException;
import io.waveplan.intake.EstateLoader;
import io.waveplan.intake.format.ReadResult;
import io.waveplan.intake.input.InputLimits;
import io.waveplan.planning.Planner;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.plan.Plan;
import io.waveplan.planning.steering.SteeringException;
import io.waveplan.report.PlanningProgress.PlanningStep;
import io.waveplan.report.analysis.PlanMetrics;
import io.waveplan.report.analysis.PlanWarnings;
import io.waveplan.report.analysis.WaveLabels;
import io.waveplan.report.compare.EarlierPlan;
import io.waveplan.report.compare.ExternalPlan;
import io.waveplan.report.compare.PlanDiff;
import io.waveplan.report.sections.Blocker;
import io.waveplan.report.sections.CycleSummary;
import io.waveplan.report.sections.DualRun;
import io.waveplan.report.sections.ExcludedEdges;
import io.waveplan.report.sections.ExcludedUnit;
import io.waveplan.report.sections.GraphSummary;
import io.waveplan.report.sections.MissingUnits;
import io.waveplan.report.sections.Partition;
import io.waveplan.report.sections.PlanCheck;
import io.waveplan.report.sections.PlanMetadata;
import io.waveplan.report.sections.PlanReport;
import io.waveplan.report.sections.PlanStatistics;
import io.waveplan.report.sections.PlannedObject;
import io.waveplan.report.sections.PriorityOrder;
import io.waveplan.report.sections.SteeringEffects;
import io.waveplan.report.sections.TopDependencies;
import io.waveplan.report.sections.WaveConcurrency;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The whole way from an input to its report. The service and the command line both take it. */
public record PlanPipeline(
        String id, EstateLoader source, PlanOptions options, InputLimits limits, StartingPoint start) {
    public PlanPipeline(String id, EstateLoader source, PlanOptions options, InputLimits limits) {
        this(id, source, options, limits, StartingPoint.FRESH);
    }

    /**
     * Reads, plans and analyses.
     *
     * @param progress told of each step; it may throw to stop the run
     * @throws InvalidInputException if no right plan can be made from the input
     * @throws SteeringException if the steering can't be followed
     */
    public PlanReport report(Consumer<PlanningProgress> progress) throws IOException {
        return planAndReport(progress).report();
    }

    /** A report, and the plan that it describes. */
    public record PlanAndReport(Plan plan, PlanReport report) {}

    /** Like {@link #report}, for a caller that also wants the plan. */
    public PlanAndReport planAndReport(Consumer<PlanningProgress> progress) throws IOException {
        long started = System.nanoTime();
        progress.accept(new PlanningProgress(PlanningStep.READING, 0));
        ReadResult reading =
                source.read(limits, count -> progress.accept(new PlanningProgress(PlanningStep.READING, count)));
        int units = reading.estate().units().size();

        long read = System.nanoTime();
        progress.accept(new PlanningProgress(PlanningStep.PLANNING, units));
        ExternalPlan table = start.table() == null ? null : new ExternalPlan(start.table(), reading.estate());
        EarlierPlan earlier = table == null ? start.earlier() : table.outline(start.earlier());
        Plan plan = earlier == null
                ? Planner.plan(reading.estate(), options)
                : Planner.repair(reading.estate(), options, earlier.baseline());

        long planned = System.nanoTime();
        progress.accept(new PlanningProgress(PlanningStep.ANALYZING, units));
        Estate estate = plan.graph().estate();
        PlanMetrics metrics = PlanMetrics.of(plan);
        WaveLabels labels = new WaveLabels(metrics, earlier == null ? List.of() : earlier.waves());
        List<CycleSummary> cycles = CycleSummary.of(metrics);
        MissingUnits missing = MissingUnits.of(estate);
        List<String> warnings = Stream.concat(reading.warnings().stream(), PlanWarnings.of(plan, options).stream())
                .toList();
        PlanMetadata metadata = new PlanMetadata(
                Instant.now().truncatedTo(ChronoUnit.MILLIS),
                PlanMetadata.ToolInfo.THIS,
                new PlanMetadata.PlanParameters(
                        plan.options(),
                        start.earlier() == null ? null : start.earlier().id()),
                PlanMetadata.InputSummary.of(reading),
                warnings,
                new PlanMetadata.Timings(
                        millis(started, read), millis(read, planned), millis(planned, System.nanoTime())));

        progress.accept(new PlanningProgress(PlanningStep.WRITING, units));
        PlanReport report = new PlanReport(
                PlanReport.SCHEMA_VERSION,
                id,
                "succeeded",
                metadata,
                GraphSummary.of(plan.graph()),
                PlanStatistics.of(metrics, cycles, missing),
                PriorityOrder.of(plan),
                TopDependencies.of(metrics),
                WaveConcurrency.of(plan, metrics.waveDependencies().dependsOn()),
                SteeringEffects.of(plan),
                table == null || earlier == null ? null : PlanCheck.of(table, earlier, plan.problem()),
                earlier == null ? null : PlanDiff.between(earlier, plan, labels.keys()),
                cycles,
                missing,
                Blocker.of(metrics),
                Partition.of(metrics, labels),
                DualRun.of(metrics),
                ExcludedUnit.of(estate),
                ExcludedEdges.of(estate),
                PlannedObject.of(metrics));
        return new PlanAndReport(plan, report);
    }

    private static long millis(long fromNanos, long toNanos) {
        return TimeUnit.NANOSECONDS.toMillis(toNanos - fromNanos);
    }
}
