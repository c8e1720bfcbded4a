package io.waveplan.execution;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.database.target.TargetLocation;
import io.waveplan.execution.engine.DryRunReport;
import io.waveplan.execution.engine.DryRunReport.FindingGroup;
import io.waveplan.execution.engine.DryRunReport.LossGroup;
import io.waveplan.execution.engine.WaveDryRun.PlannedStep;
import io.waveplan.execution.runners.NextStep;
import io.waveplan.execution.runners.RunnerKind;
import io.waveplan.execution.store.Deployment;
import io.waveplan.execution.store.WaveRun;
import io.waveplan.execution.store.WaveRun.WaveRunState;
import io.waveplan.projects.model.DeferredStatements;
import io.waveplan.projects.model.ObjectState;
import io.waveplan.projects.model.ProgressCounts;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.catalog.Catalog;
import io.waveplan.projects.model.catalog.Task;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

@Schema(name = "WaveRun", description = "The latest run of a wave.")
public record WaveRunView(
        @Schema(description = "Only for a dry run: what the wave would lose, by kind.")
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable
        List<LossGroup> losses,

        @Schema(description = "Only for a dry run: what would go wrong, by kind.")
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable
        List<FindingGroup> findings,

        @Schema(description = "The wave's number.") int wave,

        @Schema(description = "Whether it does all tasks, or only converts.")
        WaveRun.WaveRunMode mode,

        @Schema(description = "How far the run is.") WaveRunState state,

        @Schema(
                description =
                        "Whether it is at work, or will go on by itself after a report, a retry, a skip or an accepted loss.")
        boolean active,

        @Schema(description = "Why it ended early. An object's own failure is on that object.", nullable = true)
        @Nullable
        String error,

        @Schema(description = "The source connection's name.", nullable = true) @Nullable
        String source,

        @Schema(description = "The target connection's name.", nullable = true) @Nullable
        String target,

        @Schema(description = "Where it deploys, as the target said.", nullable = true) @Nullable
        TargetLocation location,

        @Schema(description = "Who asked for it.") String requestedBy,
        @Schema(description = "When it was asked for.") Instant requestedAt,

        @Schema(description = "When it last did or looked for work.")
        Instant updatedAt,

        ProgressCounts progress,

        @Schema(description = "Only for a dry run: what would be done.")
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable
        List<PlannedStep> steps) {

    public boolean mayStop() {
        return active && !wasStopped();
    }

    /** Whether it was told to stop. A retry would then start the whole run again. */
    public boolean wasStopped() {
        return state == WaveRunState.STOPPING || state == WaveRunState.STOPPED;
    }

    static WaveRunView of(WaveRun run, Project project, @Nullable DryRunReport dry) {
        return new WaveRunView(
                dry == null ? null : dry.losses(),
                dry == null ? null : dry.findings(),
                run.wave(),
                run.mode(),
                run.state(),
                !run.hasEnded(),
                run.error(),
                run.connections().source(),
                run.connections().target(),
                run.location(),
                run.requestedBy(),
                run.requestedAt(),
                run.updatedAt(),
                project.status().countsOf(project.wave(run.wave())),
                dry == null ? null : dry.steps());
    }

    @Schema(name = "WaveRunObject", description = "How far a run has taken one object.")
    public record WaveRunObjectView(
            @Schema(description = "Its id.") String id,

            @Schema(description = "Its full name in the source.")
            String name,

            @Schema(description = "Its type, in capitals.", example = "TABLE")
            String category,

            @Schema(description = "Its state in the project.")
            ObjectState state,

            @Schema(description = "Its current task; null once it is finished.", nullable = true) @Nullable
            Task task,

            @Schema(description = "What does its next step; null if nothing here does.", nullable = true) @Nullable
            RunnerKind runner,

            @Schema(description = "Why that step can't start now.", nullable = true) @Nullable
            String waitsFor,

            @Schema(description = "Why its current task failed. Only admins get what may quote rows.", nullable = true)
            @Nullable
            String error,

            @Schema(description = "Its full name on the target, if a run deployed it there.", nullable = true) @Nullable
            String deployedAs,

            @Schema(description = "Its schema in Snowflake's web interface.", nullable = true) @Nullable
            String link,

            @Schema(description = "Its statements that are still to be run, once rows are in.")
            List<String> deferred) {

        static WaveRunObjectView of(
                Project project,
                int unit,
                NextStep next,
                Optional<Deployment> deployment,
                UnaryOperator<String> withDetail) {
            Catalog catalog = project.catalog();
            return new WaveRunObjectView(
                    catalog.id(unit),
                    catalog.name(unit),
                    catalog.unit(unit).type().category(),
                    project.status().stateOf(unit),
                    project.status().taskOf(unit),
                    next.runner(),
                    next.waitsFor() == null ? null : next.waitsFor().sentence(),
                    Optional.ofNullable(project.status().errorOf(unit))
                            .map(withDetail)
                            .orElse(null),
                    deployment.map(Deployment::fullName).orElse(null),
                    deployment.map(Deployment::link).orElse(null),
                    Optional.ofNullable(project.status().outstandingOf(unit))
                            .map(DeferredStatements::statements)
                            .orElse(List.of()));
        }
    }
}
