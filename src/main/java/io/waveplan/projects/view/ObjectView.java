package io.waveplan.projects.view;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.intake.registry.documents.EtlPackage;
import io.waveplan.planning.options.LargeTables;
import io.waveplan.projects.model.DeferredStatements;
import io.waveplan.projects.model.ObjectProgress;
import io.waveplan.projects.model.ObjectState;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.ProjectStatus;
import io.waveplan.projects.model.UnmetNeedReason;
import io.waveplan.projects.model.catalog.Catalog;
import io.waveplan.projects.model.catalog.Task;
import io.waveplan.projects.model.catalog.TaskRoute;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

@Schema(name = "ProjectObject", description = "An object of a project, and how far it has come.")
public record ObjectView(
        @Schema(description = "Its id.") String id,

        @Schema(description = "Its full name.", example = "DW.sales.Customer")
        String name,

        @Schema(description = "Its type, in capitals.", example = "TABLE")
        String category,

        @Schema(description = "The number of its wave; null if it is in none.", nullable = true) @Nullable
        Integer wave,

        @Schema(description = "The first that applies of all states, in their order.")
        ObjectState state,

        @Schema(description = "Its current task; null once it is finished.", nullable = true) @Nullable
        Task task,

        @Schema(description = "All its tasks, in order.") List<Task> route,

        @Schema(
                description = "Why the current task or the deferred statements failed, until it is tried again.",
                nullable = true)
        @Nullable
        String error,

        @Schema(description = "How often the current task has failed.")
        int failures,

        @Schema(description = "Who has claimed it.", nullable = true) @Nullable
        String owner,

        @Schema(description = "When that claim was made or last refreshed.", nullable = true) @Nullable
        Instant claimedAt,

        @Schema(description = "Why it is skipped or excluded.", nullable = true) @Nullable
        String reason,

        @Schema(description = "The needs that keep it from being deployed." + TruncatedLists.LIMIT_NOTE)
        List<BlockingNeed> blockedBy,

        @Schema(description = "The ids of its needs that are waived.")
        List<String> waived,

        @Schema(description = "Whether it is in a cycle.") boolean inCycle,

        @Schema(description = "For a table: `pipeline` if it is large, otherwise `direct`.", nullable = true) @Nullable
        String transfer,

        SizeView size,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable EtlPackage etl,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable DeferredView deferred) {

    @Schema(
            name = "DeferredStatements",
            description = "Statements, such as foreign keys, that a run held back and that the target lacks.")
    public record DeferredView(
            @Schema(description = "The statements.") List<String> statements,

            @Schema(description = "Why they failed, until they are tried again.", nullable = true) @Nullable
            String error,

            @Schema(description = "Why they are skipped, if they are.", nullable = true) @Nullable
            String skipped) {}

    @Schema(name = "BlockingNeed", description = "A need that keeps an object from being deployed.")
    public record BlockingNeed(
            @Schema(description = "Its id.") String id,
            @Schema(description = "Its full name.") String name,

            @Schema(description = "What is the matter with it.")
            UnmetNeedReason reason) {}

    public static ObjectView of(Project project, int unit, @Nullable EtlPackage etl, LargeTables largeTables) {
        Catalog catalog = project.catalog();
        ProjectStatus status = project.status();
        ObjectProgress progress = project.progressOf(unit);
        ObjectProgress.ObjectClaim claim = progress.claim();
        ObjectProgress.ScopeOverride override = progress.scopeOverride();
        DeferredStatements left = progress.deferred();
        return new ObjectView(
                catalog.id(unit),
                catalog.name(unit),
                catalog.unit(unit).type().category(),
                ObjectInWave.numberOf(project.waveOf(unit)),
                status.stateOf(unit),
                status.taskOf(unit),
                catalog.route(unit).tasks(),
                status.errorOf(unit),
                progress.tasks().failures(),
                claim == null ? null : claim.owner(),
                claim == null ? null : claim.refreshed(),
                override == null || override.included() ? progress.skipped() : override.reason(),
                status.blockersOf(unit).stream()
                        .limit(TruncatedLists.LIMIT)
                        .map(unmet ->
                                new BlockingNeed(catalog.id(unmet.need()), catalog.name(unmet.need()), unmet.reason()))
                        .toList(),
                catalog.ids(catalog.needs().targets(unit).filter(need -> status.isWaived(unit, need))),
                status.isInCycle(unit),
                catalog.route(unit) != TaskRoute.TABLE
                        ? null
                        : largeTables.isLarge(catalog.unit(unit)) ? "pipeline" : "direct",
                SizeView.of(catalog, IntStream.of(unit)),
                etl,
                left == null ? null : new DeferredView(left.statements(), left.error(), left.skipped()));
    }
}
