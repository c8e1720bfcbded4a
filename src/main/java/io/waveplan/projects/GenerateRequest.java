package io.waveplan.projects;

import static java.util.Objects.requireNonNullElse;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.planning.Ordering;
import io.waveplan.planning.PlanOptions;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Schema(
        description =
                "How to plan the objects that nobody has settled. The ordering is `level` unless another is given.")
public record GenerateRequest(
        @Schema(description = "x") @Nullable Integer minSize,
        @Schema(description = "x") @Nullable Integer maxSize,
        @Schema(description = "x") @Nullable List<String> prioritize,
        @Schema(description = "x") @Nullable String ordering,

        @Schema(description = "Needed if there are drafts, which are replaced.", example = "false") @Nullable
        Boolean confirm) {
    public static final GenerateRequest DEFAULT = new GenerateRequest(null, null, null, null, null);

    PlanOptions options() {
        return PlanOptions.of(
                minSize,
                maxSize,
                requireNonNullElse(prioritize, List.of()),
                ordering == null ? Ordering.LEVEL : Ordering.parse(ordering));
    }
}
