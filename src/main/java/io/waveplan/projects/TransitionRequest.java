package io.waveplan.projects;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.platform.http.ApiException;
import io.waveplan.projects.model.catalog.Task;
import io.waveplan.projects.model.lifecycle.Transition;
import io.waveplan.projects.model.messages.CamelCaseEnum;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

@Schema(description = "One step of the lifecycle, for all of the objects or for none.")
public record TransitionRequest(
        @Schema(
                description = "What to do.",
                implementation = Transition.TransitionType.class,
                example = "begin",
                requiredMode = Schema.RequiredMode.REQUIRED)
        @Nullable
        String status,

        @Schema(
                description = "For `advance`: the objects' current task.",
                implementation = Task.class,
                example = "null",
                nullable = true)
        @Nullable
        String task,

        @Schema(description = "For `advance`: `completed` or `failed`.", example = "null", nullable = true) @Nullable
        String outcome,

        @Schema(description = "Why the task failed.", example = "null", nullable = true) @Nullable
        String error,

        @Schema(
                description = "Why, for the history. `skip` and `skipDeferred` need one.",
                example = "null",
                nullable = true)
        @Nullable
        String reason,

        @Schema(description = "The objects' ids.") @Nullable List<String> ids,

        @Schema(description = "In place of `ids`: a condition on the objects.", example = "null", nullable = true)
        @Nullable
        String where,

        @Schema(description = "For an admin: whether to override the claims of others.", example = "false") @Nullable
        Boolean takeOver) {

    private enum ReportedOutcome implements CamelCaseEnum {
        COMPLETED,
        FAILED
    }

    Transition transition() {
        Transition.TransitionType verb = CamelCaseEnum.parse(Transition.TransitionType.class, "status", status);
        if ((ids == null) == (where == null)) {
            throw ApiException.invalidOption("ids", "Name the objects by ids or by where, and only one way.");
        }
        if (verb != Transition.TransitionType.ADVANCE && outcome != null) {
            throw ApiException.invalidOption("outcome", "Only advance takes an outcome. Leave it out.");
        }
        boolean failed = verb == Transition.TransitionType.ADVANCE
                && CamelCaseEnum.parse(ReportedOutcome.class, "outcome", outcome) == ReportedOutcome.FAILED;
        // A tool's output can be of any length, and a failure must never go unrecorded for it.
        String cause = StringUtils.abbreviate(StringUtils.stripToNull(error), RequestFields.MAX_TEXT_LENGTH);
        if (failed == (cause == null)) {
            throw ApiException.invalidOption(
                    "error",
                    failed
                            ? "A failed task needs an error. Say what went wrong."
                            : "Only a failed task takes an error. Leave it out.");
        }
        return new Transition(
                verb,
                task == null ? null : CamelCaseEnum.parse(Task.class, "task", task),
                cause,
                RequestFields.text("reason", reason, RequestFields.MAX_TEXT_LENGTH),
                Boolean.TRUE.equals(takeOver));
    }
}
