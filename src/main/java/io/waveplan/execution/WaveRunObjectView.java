package io.waveplan.execution;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.execution.runners.NextStep;
import io.waveplan.execution.runners.RunnerKind;
import io.waveplan.execution.store.Deployment;
import io.waveplan.projects.model.ObjectState;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.catalog.Catalog;
import io.waveplan.projects.model.catalog.Task;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Schema(name = "WaveRunObject", description = "How far a run has taken one object.")
public record WaveRunObjectView(
        @Schema(description = "Its id.") String id,

        @Schema(description = "Its full name in the source.")
        String name,

        @Schema(description = "Its type, in capitals.", example = "TABLE")
        String category,

        @Schema(description = "Its state in the project.") ObjectState state,

        @Schema(description = "Its current task; null once it is finished.", nullable = true) @Nullable
        Task task,

        @Schema(description = "What does its next step; null if nothing here does.", nullable = true) @Nullable
        RunnerKind runner,

        @Schema(description = "Why that step can't start now.", nullable = true) @Nullable
        String waitsFor,

        @Schema(description = "Why its current task failed.", nullable = true) @Nullable
        String error,

        @Schema(description = "Its full name on the target, if a run deployed it there.", nullable = true) @Nullable
        String deployedAs,

        @Schema(description = "Its schema in Snowflake's web interface.", nullable = true) @Nullable
        String link,

        @Schema(description = "Its statements that are still to be run, once rows are in.")
        List<String> deferred) {

    static WaveRunObjectView of(Project project, int unit, NextStep next, Optional<Deployment> deployment) {
        Catalog catalog = project.catalog();
        return new WaveRunObjectView(
                catalog.id(unit),
                catalog.name(unit),
                catalog.unit(unit).type().category(),
                project.status().stateOf(unit),
                project.status().taskOf(unit),
                next.runner(),
                next.waitsFor() == null ? null : next.waitsFor().sentence(),
                project.progressOf(unit).tasks().error(),
                deployment.map(Deployment::fullName).orElse(null),
                deployment.map(Deployment::link).orElse(null),
                deployment.map(Deployment::deferred).orElse(List.of()));
    }
}
