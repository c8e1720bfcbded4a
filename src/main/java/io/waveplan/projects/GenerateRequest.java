package io.waveplan.projects;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.planning.options.GivenOptions;
import io.waveplan.planning.options.Ordering;
import io.waveplan.planning.options.Steering;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Schema(
        description =
                "How to plan the objects that nobody has settled. The ordering is `level` unless another is given.")
public record GenerateRequest(
        @Nullable Integer minSize,
        @Nullable Integer maxSize,
        @Nullable List<String> prioritize,

        @Schema(
                description = "As for `POST /waves`, but `level` by default.",
                implementation = Ordering.class,
                example = "level")
        @Nullable
        String ordering,

        @Nullable List<Steering.UseCase> useCases,
        @Nullable Long maxBytes,
        @Nullable Double maxEffortHours,
        @Nullable List<Steering.Pin> pins,
        @Nullable List<String> exclude,
        @Nullable List<Steering.NamedEdge> ignoreEdges,
        @Nullable List<Steering.NamedEdge> addEdges,
        @Nullable Boolean splitCycles,

        @Schema(description = "Needed if there are drafts, which are replaced.", example = "false") @Nullable
        Boolean confirm)
        implements GivenOptions {
    public static final GenerateRequest DEFAULT =
            new GenerateRequest(null, null, null, null, null, null, null, null, null, null, null, null, null);
}
