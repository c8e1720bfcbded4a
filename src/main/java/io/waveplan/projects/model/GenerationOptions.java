package io.waveplan.projects.model;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.planning.options.GivenOptions;
import io.waveplan.planning.options.Ordering;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.options.UseCase;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Has no pins, exclusions or edges, which live on as changes of the project, and none of the operator's settings. */
@Schema(description = "The options that drafts were generated with. Generating takes them as they are.")
public record GenerationOptions(
        @JsonUnwrapped
        @JsonIgnoreProperties({
            "pins",
            "exclude",
            "ignoreEdges",
            "addEdges",
            "splitCycles",
            "dialect",
            "encoding",
            "largeTableBytes",
            "largeTableRows"
        })
        PlanOptions options) {

    public static final GenerationOptions DEFAULT = new GenerationOptions(PlanOptions.DEFAULT.with(Ordering.LEVEL));

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public GenerationOptions {
        options = given(options).over(PlanOptions.DEFAULT);
    }

    /** As a request that would generate with them again. */
    public GivenOptions given() {
        return given(options);
    }

    /** With only some of its patterns, and the use cases that have one of those. */
    public PlanOptions withOnlyPatterns(Predicate<String> pattern) {
        List<UseCase> kept = new ArrayList<>();
        for (UseCase useCase : options.useCases()) {
            List<String> patterns = useCase.patterns().stream().filter(pattern).toList();
            if (!patterns.isEmpty()) {
                kept.add(new UseCase(useCase.name(), patterns));
            }
        }
        return GivenOptions.NONE
                .with(
                        "prioritize",
                        options.prioritize().stream().filter(pattern).toList())
                .with("useCases", kept)
                .over(options);
    }

    private static GivenOptions given(PlanOptions options) {
        return GivenOptions.allOf(options).without("pins", "exclude", "ignoreEdges", "addEdges", "splitCycles");
    }
}
