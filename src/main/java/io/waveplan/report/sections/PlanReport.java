package io.waveplan.report.sections;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.estate.Estate;
import io.waveplan.planning.plan.Plan;
import io.waveplan.report.analysis.PlanMetrics;
import io.waveplan.report.analysis.WaveLabels;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The consolidated JSON. The short sections come first, so that a reader of one of them can stop early. The long lists
 * are views, whose elements are made as they are written.
 *
 * <p>These components are the only list of the sections. To add one, write its record, add a component and fill it in
 * {@link #of}. The API, the readers of stored plans and OpenAPI find it by its type.
 */
@Schema(description = "A wave plan: a superset of the file that `scai assessment waves` writes.")
public record PlanReport(
        @Schema(description = "The version of this format.", example = "1")
        int schemaVersion,

        @Schema(description = "The run that made the plan.", example = OpenApiExamples.RUN_ID)
        String id,

        @Schema(description = "Always `succeeded`.", example = "succeeded")
        String status,

        PlanMetadata metadata,
        GraphSummary graphSummary,
        PlanStatistics statistics,
        PriorityOrder sccPriorityOrder,
        TopDependencies topDependencies,
        WaveConcurrency concurrency,
        SteeringEffects steering,

        @Schema(description = "Null unless a plan made elsewhere was checked.", nullable = true) @Nullable
        PlanCheck check,

        @Schema(description = "Null unless an earlier plan was repaired.", nullable = true) @Nullable
        PlanChanges changes,

        @Schema(description = "The groups of objects that need each other.")
        List<CycleSummary> cycles,

        MissingUnits missingCodeUnits,

        @Schema(description = "What is needed and not deployed, ranked by how many objects it holds up.")
        List<Blocker> blockers,

        @Schema(description = "The waves, in deployment order.")
        List<Partition> partitions,

        DualRun dualRun,

        @Schema(description = "The units that are in no wave, each with its reason.")
        List<ExcludedUnit> excludedUnits,

        ExcludedEdges excludedEdges,

        @Schema(description = "Every planned object, in deployment order.")
        List<PlannedObject> objects) {

    private static final int SCHEMA_VERSION = 1;

    /** The check and the changes are null unless the plan is made from an earlier one. */
    public static PlanReport of(
            String id,
            PlanMetadata metadata,
            PlanMetrics metrics,
            WaveLabels labels,
            @Nullable PlanCheck check,
            @Nullable PlanChanges changes) {
        Plan plan = metrics.plan();
        Estate estate = plan.graph().estate();
        List<CycleSummary> cycles = CycleSummary.of(metrics);
        MissingUnits missing = MissingUnits.of(estate);
        return new PlanReport(
                SCHEMA_VERSION,
                id,
                "succeeded",
                metadata,
                GraphSummary.of(plan.graph()),
                PlanStatistics.of(metrics, cycles, missing),
                PriorityOrder.of(plan),
                TopDependencies.of(metrics),
                WaveConcurrency.of(plan, metrics.waveDependencies().dependsOn()),
                SteeringEffects.of(plan),
                check,
                changes,
                cycles,
                missing,
                Blocker.of(metrics),
                Partition.of(metrics, labels),
                DualRun.of(metrics),
                ExcludedUnit.of(estate),
                ExcludedEdges.of(estate),
                PlannedObject.of(metrics));
    }
}
