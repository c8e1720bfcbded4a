package io.waveplan.report.sections;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.estate.ConversionStatus;
import io.waveplan.estate.Unit;
import io.waveplan.graph.ObjectGraph;
import io.waveplan.planning.options.LargeTables;
import io.waveplan.planning.plan.Plan;
import io.waveplan.report.analysis.LazyList;
import io.waveplan.report.analysis.PlanMetrics;
import io.waveplan.report.sections.Partition.PartitionType;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

@Schema(description = "An object, and its place in the plan.")
public record PlannedObject(
        @Schema(description = "Its id in the input.", example = OpenApiExamples.UNIT_ID)
        String id,

        @Schema(description = "Its full name; for ETL, its source path.", example = OpenApiExamples.NAME)
        String name,

        @Schema(description = "Its type.", example = "TABLE")
        String category,

        @Schema(description = "Its wave.", example = "2") int partitionNumber,

        @Schema(description = "The type of its wave.", example = "simple_object")
        PartitionType partitionType,

        @Schema(description = "Whether a pattern of the priority or of a use case matched it.", example = "false")
        boolean isWaveSeed,

        @Schema(description = "Its dependency level, from 1. A cycle counts as one step.", example = "2")
        int rank,

        @Schema(description = "The objects that it needs directly.", example = "1")
        int totalDirectDependencies,

        @Schema(description = "The objects that need it directly.", example = "47")
        int totalDirectDependents,

        @Schema(description = "All other objects that it needs, directly or not.", example = "2")
        int totalDependencies,

        @Schema(description = "All other objects that need it, directly or not.", example = "112")
        int totalDependents,

        @Schema(description = "Its source file.", example = "source/sales/Customer.sql", nullable = true) @Nullable
        String fileName,

        @Schema(description = "How far the converter got with it.", example = "Success")
        ConversionStatus conversionStatus,

        @Schema(
                description = "Whether it is known to need nothing. An object that is flagged for review never is.",
                example = "false")
        boolean isRoot,

        @Schema(description = "Whether nothing needs it.", example = "false")
        boolean isLeaf,

        @Schema(description = "0 for priority objects, 1 for regular ones, 2 for ETL.", example = "1")
        int tier,

        @Schema(description = "How a table's rows move; null for other objects.", example = "direct", nullable = true)
        @Nullable
        TransferMethod transfer,

        @Schema(description = "The missing units that it needs directly.", example = "0")
        int missingCount,

        @Schema(
                description =
                        "The object whose need brought it into an earlier phase than its own. Absent if none did.",
                example = OpenApiExamples.OTHER_UNIT_ID)
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable
        String pulledBy,

        @Schema(description = "Its use case. Absent if it is in none.", example = "Billing")
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable
        String useCase,

        @Schema(description = "Whether a pin holds it. Absent if none does.", example = "true")
        @JsonInclude(JsonInclude.Include.NON_DEFAULT)
        boolean pinned,

        @Schema(description = "Where its definition starts in its file. Absent if that isn't known.", example = "12")
        @JsonInclude(JsonInclude.Include.NON_DEFAULT)
        int line,

        @Schema(
                description = "Why it may need more than is known, such as dynamic SQL. Absent if it isn't flagged.",
                example = "[\"dynamic SQL\"]")
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable
        List<String> review) {

    /** How a table's rows get to the target. */
    public enum TransferMethod {
        @JsonProperty("direct")
        DIRECT,
        @JsonProperty("pipeline")
        PIPELINE
    }

    /** A plan's objects in deployment order, as a view that holds only their counts. */
    public static List<PlannedObject> of(Plan plan) {
        return of(PlanMetrics.of(plan));
    }

    static List<PlannedObject> of(PlanMetrics metrics) {
        return LazyList.of(metrics.order().length, at -> of(metrics.order()[at], metrics));
    }

    private static PlannedObject of(int object, PlanMetrics metrics) {
        Plan plan = metrics.plan();
        ObjectGraph graph = plan.graph();
        Unit unit = graph.unit(object);
        int needs = graph.needs().degree(object);
        int dependents = graph.dependents().degree(object);
        OptionalInt pulledBy = plan.phases().pulledBy(object);
        return new PlannedObject(
                unit.id(),
                unit.name().qualified(),
                unit.type().category(),
                plan.waveOf(object) + 1,
                PartitionType.of(plan.waves().get(plan.waveOf(object)).kind()),
                plan.priorityGroups().isSeed(object),
                metrics.rank(object),
                needs,
                dependents,
                metrics.dependencies()[object],
                metrics.dependents()[object],
                unit.fileName().isEmpty() ? null : unit.fileName(),
                unit.conversionStatus(),
                needs == 0 && !unit.isFlagged(),
                dependents == 0,
                plan.tier(object),
                transfer(unit, plan.options().largeTables()),
                graph.missingCount(object),
                pulledBy.isPresent() ? graph.unit(pulledBy.getAsInt()).id() : null,
                plan.priorityGroups().useCaseOf(object),
                plan.problem().pins().contains(object),
                unit.definition().line(),
                unit.isFlagged() ? unit.definition().doubts() : null);
    }

    private static @Nullable TransferMethod transfer(Unit unit, LargeTables largeTables) {
        if (!unit.type().isTable()) {
            return null;
        }
        return largeTables.isLarge(unit) ? TransferMethod.PIPELINE : TransferMethod.DIRECT;
    }
}
