package io.waveplan.waves.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.report.PlanningProgress;
import io.waveplan.report.sections.OpenApiExamples;
import io.waveplan.waves.store.PlanRun;
import io.waveplan.waves.store.PlanRun.PlanRunStatus;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

@Schema(name = "Run", description = "A request for a plan, and where it stands.")
@JsonInclude(JsonInclude.Include.NON_NULL)
public record RunSummary(
        @Schema(description = "The run's id.", example = OpenApiExamples.RUN_ID)
        String id,

        @Schema(description = "The workspace that sees it.", example = "default")
        String workspace,

        @Schema(description = "Where it stands.") PlanRunStatus status,

        @Schema(description = "When it was accepted.", example = "2027-01-04T09:30:00.125Z")
        Instant createdAt,

        @Schema(description = "The path, the connection or the files that were sent.", example = "examples/retail")
        String input,

        @Nullable PlanningProgress progress,

        @Schema(description = "The planned objects, once it has succeeded.", example = "300") @Nullable
        Integer objects,

        @Schema(description = "The waves, once it has succeeded.", example = "6") @Nullable
        Integer waves,

        @Schema(description = "The problem's code, if it has failed.") @Nullable
        String code) {

    public static RunSummary of(PlanRun run) {
        PlanRun.Planned planned = run.outcome() instanceof PlanRun.Planned outcome ? outcome : null;
        return new RunSummary(
                run.id(),
                run.scope().workspace(),
                run.status(),
                run.createdAt(),
                run.input(),
                run.outcome() == null ? run.progress() : null,
                planned == null ? null : planned.objects(),
                planned == null ? null : planned.waves(),
                run.outcome() instanceof PlanRun.Failed failed
                        ? failed.problem().getCode()
                        : null);
    }
}
