package io.waveplan.projects.model;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.planning.options.Ordering;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.options.Steering;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Has no pins, exclusions or edges, which live on as changes of the project. */
@Schema(description = "The options that drafts were generated with. Generating takes them as they are.")
public record GenerationOptions(
        @Schema(description = "The smallest size of a wave.")
        int minSize,

        @Schema(description = "The largest size of a wave.") int maxSize,

        @Schema(description = "The patterns of what came first.")
        List<String> prioritize,

        @Schema(description = "The ordering.") Ordering ordering,
        @Schema(description = "The use cases.") List<Steering.UseCase> useCases,

        @Schema(description = "The most bytes of tables in a wave.", nullable = true) @Nullable
        Long maxBytes,

        @Schema(description = "The most hours of effort in a wave.", nullable = true) @Nullable
        Double maxEffortHours) {

    public static final GenerationOptions DEFAULT = of(PlanOptions.DEFAULT.with(Ordering.LEVEL));

    static GenerationOptions of(PlanOptions options) {
        Steering steering = options.steering();
        return new GenerationOptions(
                options.minSize(),
                options.maxSize(),
                options.prioritize(),
                options.ordering(),
                steering.useCases(),
                steering.maxBytes(),
                steering.maxEffortHours());
    }

    /** With only some of its patterns, and the use cases that have one of those. */
    GenerationOptions withOnlyPatterns(Predicate<String> pattern) {
        List<Steering.UseCase> kept = new ArrayList<>();
        for (Steering.UseCase useCase : useCases) {
            List<String> patterns = useCase.patterns().stream().filter(pattern).toList();
            if (!patterns.isEmpty()) {
                kept.add(new Steering.UseCase(useCase.name(), patterns));
            }
        }
        return new GenerationOptions(
                minSize,
                maxSize,
                prioritize.stream().filter(pattern).toList(),
                ordering,
                kept,
                maxBytes,
                maxEffortHours);
    }

    public PlanOptions options() {
        return PlanOptions.of(minSize, maxSize, prioritize, ordering)
                .with(new Steering(
                        useCases, maxBytes, maxEffortHours, List.of(), List.of(), List.of(), List.of(), false));
    }
}
