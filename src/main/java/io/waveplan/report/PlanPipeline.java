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
import io.waveplan.report.analysis.Message;
import io.waveplan.report.analysis.PlanMetrics;
import io.waveplan.report.analysis.PlanWarnings;
import io.waveplan.report.analysis.WaveLabels;
import io.waveplan.report.compare.EarlierPlan;
import io.waveplan.report.compare.ExternalPlan;
import io.waveplan.report.compare.PlanDiff;
import io.waveplan.report.sections.PlanChanges;
import io.waveplan.report.sections.PlanCheck;
import io.waveplan.report.sections.PlanMetadata;
import io.waveplan.report.sections.PlanReport;
import java.io.IOException;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Reads an estate, plans it and makes the report. The service and the command line both run it. */
public record PlanPipeline(
        String id, EstateLoader loader, PlanOptions options, InputLimits limits, StartingPoint start, Clock clock) {

    public record PlanAndReport(ReadResult input, Plan plan, PlanReport report) {}

    /**
     * Runs all steps but the writing.
     *
     * @param progress told of each step; it may throw to stop the run
     * @throws InvalidInputException if no right plan can be made from the input
     * @throws SteeringException if the steering can't be followed
     */
    public PlanAndReport run(Consumer<PlanningProgress> progress) throws IOException {
        long started = System.nanoTime();
        progress.accept(new PlanningProgress(PlanningStep.READING, 0));
        ReadResult input = loader.with(options.reading())
                .read(limits, count -> progress.accept(new PlanningProgress(PlanningStep.READING, count)));
        Estate estate = input.estate();
        int units = estate.units().size();

        long read = System.nanoTime();
        progress.accept(new PlanningProgress(PlanningStep.PLANNING, units));
        ExternalPlan external = start.table() == null ? null : new ExternalPlan(start.table(), estate, start.earlier());
        EarlierPlan earlier = external == null ? start.earlier() : external.asEarlierPlan();
        Plan plan =
                earlier == null ? Planner.plan(estate, options) : Planner.repair(estate, options, earlier.baseline());

        long planned = System.nanoTime();
        progress.accept(new PlanningProgress(PlanningStep.ANALYZING, units));
        PlanMetrics metrics = PlanMetrics.of(plan);
        WaveLabels labels = new WaveLabels(plan, earlier == null ? List.of() : earlier.waves());
        Stream<String> planWarnings = PlanWarnings.of(plan, options).stream().map(Message::text);
        PlanMetadata metadata = new PlanMetadata(
                clock.instant().truncatedTo(ChronoUnit.MILLIS),
                new PlanMetadata.ToolInfo(BuildVersion.CURRENT, "assessment waves"),
                new PlanMetadata.PlanParameters(
                        plan.options(),
                        start.earlier() == null ? null : start.earlier().id()),
                PlanMetadata.InputSummary.of(input),
                Stream.concat(input.warnings().stream(), planWarnings).toList(),
                new PlanMetadata.Timings(
                        millis(started, read), millis(read, planned), millis(planned, System.nanoTime())));

        progress.accept(new PlanningProgress(PlanningStep.WRITING, units));
        PlanCheck check = external == null ? null : external.check(plan.problem());
        PlanChanges changes = earlier == null ? null : PlanDiff.between(earlier, plan, labels.keys());
        return new PlanAndReport(input, plan, PlanReport.of(id, metadata, metrics, labels, check, changes));
    }

    private static long millis(long fromNanos, long toNanos) {
        return TimeUnit.NANOSECONDS.toMillis(toNanos - fromNanos);
    }
}
