package io.waveplan.projects.view;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.database.target.LossKind;
import io.waveplan.database.target.TargetType;
import io.waveplan.intake.catalog.CatalogScope;
import io.waveplan.planning.options.NamedEdge;
import io.waveplan.projects.model.GenerationOptions;
import io.waveplan.projects.model.ProgressCounts;
import io.waveplan.projects.model.ProjectSettings;
import io.waveplan.projects.model.ProjectTotals;
import io.waveplan.projects.model.messages.CamelCaseEnum;
import io.waveplan.projects.store.ProjectHeader;
import io.waveplan.projects.store.StoredCatalog;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

@Schema(name = "Project", description = "A migration that a team works through.")
public record ProjectView(
        @Schema(description = "Its name in addresses.", example = "RETAIL")
        String code,

        @Schema(description = "Its name for people.") String name,
        @Schema(description = "The workspace that sees it.") String workspace,

        @Schema(description = "Any text.", nullable = true) @Nullable
        String description,

        @Schema(description = "The system that is left.", nullable = true) @Nullable
        String source,

        @Schema(description = "The system that is moved to.", nullable = true) @Nullable
        TargetType target,

        @Schema(
                description = "The source's vendor, as the catalog or a run's connection has told.",
                nullable = true,
                example = "sqlserver")
        @Nullable
        String sourceDialect,

        @Schema(description = "The one connection that its runs deploy through.", nullable = true) @Nullable
        String targetConnection,

        @Schema(
                description =
                        "The connections that an earlier version deployed through, if several, until one is chosen.")
        @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<String> splitOver,

        CatalogScope scope,

        @Schema(description = "The day by which all is to be done.", nullable = true) @Nullable
        LocalDate cutoverDate,

        @Schema(description = "`completed` once every wave is done and every object in scope is finished.")
        ProjectState state,

        @Schema(description = "Whether it is still active after the day of the cutover, in UTC.")
        boolean overdue,

        @Schema(description = "How many waves it has.") int waves,
        @Schema(description = "How many of them are done.") int wavesDone,

        @Schema(description = "How many open objects are in no wave.")
        int unplanned,

        ProgressCounts progress,

        @Schema(description = "The needs that generating was told to ignore. They hold until it is given others.")
        List<NamedEdge> ignoreEdges,

        @Schema(description = "The needs that it was told to add.")
        List<NamedEdge> addEdges,

        @Schema(description = "The kinds of loss that an admin has accepted for this target. Absent if there are none.")
        @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<LossKind> acceptedLosses,

        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable GenerationOptions generatedWith,

        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable CatalogView catalog,

        @Schema(description = "How many changes it has had.")
        long version,

        @Schema(description = "When it was made.") Instant createdAt,
        @Schema(description = "When it last changed.") Instant updatedAt) {

    public enum ProjectState implements CamelCaseEnum {
        ACTIVE,
        COMPLETED
    }

    /** Takes the catalog where it is at hand. A list leaves it out. */
    public static ProjectView of(ProjectHeader header, @Nullable StoredCatalog source, LocalDate today) {
        ProjectSettings settings = header.settings();
        ProjectTotals totals = header.totals();
        LocalDate cutover = settings.cutoverDate();
        return new ProjectView(
                settings.code(),
                settings.name(),
                settings.workspace(),
                settings.description(),
                settings.source(),
                settings.target(),
                Objects.toString(settings.databases().sourceType(), null),
                settings.databases().targetName(),
                settings.databases().splitOver(),
                settings.scope(),
                cutover,
                header.isCompleted() ? ProjectState.COMPLETED : ProjectState.ACTIVE,
                cutover != null && today.isAfter(cutover) && !header.isCompleted(),
                totals.waves(),
                totals.wavesDone(),
                totals.unplanned(),
                totals.objects(),
                settings.amendments().ignoreEdges(),
                settings.amendments().addEdges(),
                settings.acceptedLosses().stream().sorted().toList(),
                settings.generationOptions(),
                source == null ? null : CatalogView.of(source),
                header.version(),
                header.createdAt(),
                header.updatedAt());
    }
}
