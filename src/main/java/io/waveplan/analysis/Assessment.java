package io.waveplan.analysis;

import io.waveplan.analysis.Progress.Step;
import io.waveplan.estate.Estate;
import io.waveplan.intake.EstateSource;
import io.waveplan.intake.Limits;
import io.waveplan.intake.Reading;
import io.waveplan.planning.Plan;
import io.waveplan.planning.PlanOptions;
import io.waveplan.planning.Planner;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The whole way from an input to its report. The service and the command line both take it. */
public record Assessment(String id, EstateSource source, PlanOptions options, Limits limits, Start start) {
    public Assessment(String id, EstateSource source, PlanOptions options, Limits limits) {
        this(id, source, options, limits, Start.FRESH);
    }

    /**
     * Reads, plans and analyses.
     *
     * @param progress told of each step; it may throw to stop the run
     * @throws InvalidInputException if no right plan can be made from the input
     * @throws SteeringException if the steering can't be followed
     */
    public PlanReport run(Consumer<Progress> progress) throws IOException {
        return assess(progress).report();
    }

    /** A report, and the plan that it describes. */
    public record Result(Plan plan, PlanReport report) {}

    /** Like {@link #run}, for a caller that also wants the plan. */
    public Result assess(Consumer<Progress> progress) throws IOException {
        long started = System.nanoTime();
        progress.accept(new Progress(Step.READING, 0));
        Reading reading = source.read(limits, count -> progress.accept(new Progress(Step.READING, count)));
        int units = reading.estate().units().size();

        long read = System.nanoTime();
        progress.accept(new Progress(Step.PLANNING, units));
        CheckedTable table = start.table() == null ? null : new CheckedTable(start.table(), reading.estate());
        Outline earlier = table == null ? start.earlier() : table.outline(start.earlier());
        Plan plan = earlier == null
                ? Planner.plan(reading.estate(), options)
                : Planner.repair(reading.estate(), options, earlier.baseline());

        long planned = System.nanoTime();
        progress.accept(new Progress(Step.ANALYZING, units));
        Estate estate = plan.graph().estate();
        Figures figures = Figures.of(plan);
        WaveLabels labels = new WaveLabels(figures, earlier == null ? List.of() : earlier.waves());
        List<CycleSummary> cycles = CycleSummary.of(figures);
        MissingUnits missing = MissingUnits.of(estate);
        List<String> warnings = Stream.concat(reading.warnings().stream(), Warnings.of(plan, options).stream())
                .toList();
        Metadata metadata = new Metadata(
                Instant.now().truncatedTo(ChronoUnit.MILLIS),
                Metadata.Tool.THIS,
                Metadata.Parameters.of(
                        plan.options(),
                        start.earlier() == null ? null : start.earlier().id()),
                Metadata.Source.of(reading),
                warnings,
                new Metadata.Timings(millis(started, read), millis(read, planned), millis(planned, System.nanoTime())));

        progress.accept(new Progress(Step.WRITING, units));
        PlanReport report = new PlanReport(
                PlanReport.SCHEMA_VERSION,
                id,
                "succeeded",
                metadata,
                GraphSummary.of(plan.graph()),
                Statistics.of(figures, cycles, missing),
                PriorityOrder.of(plan),
                TopDependencies.of(figures),
                Concurrency.of(plan, figures.links().dependsOn()),
                SteeringEffects.of(plan),
                table == null || earlier == null ? null : PlanCheck.of(table, earlier, plan.brief()),
                earlier == null ? null : Changes.of(earlier, plan, labels.keys()),
                cycles,
                missing,
                Blocker.of(figures),
                Partition.of(figures, labels),
                DualRun.of(figures),
                ExcludedUnit.of(estate),
                ExcludedEdges.of(estate),
                PlannedObject.of(figures));
        return new Result(plan, report);
    }

    private static long millis(long fromNanos, long toNanos) {
        return TimeUnit.NANOSECONDS.toMillis(toNanos - fromNanos);
    }
}
