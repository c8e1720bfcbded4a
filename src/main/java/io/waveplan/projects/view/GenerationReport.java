package io.waveplan.projects.view;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.planning.problem.WaveKind;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.Wave;
import io.waveplan.projects.model.generation.DraftGeneration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Schema(description = "The drafts that generating made.")
public record GenerationReport(
        @Schema(description = "How many drafts there were before.")
        int replaced,

        @Schema(description = "The drafts that there are now.")
        List<GeneratedDraft> waves,

        @Schema(description = "What people had set that couldn't be kept.")
        List<String> lost,

        @Schema(description = "What the planner noticed.") List<String> warnings) {

    @Schema(name = "GeneratedWave", description = "A draft, in short.")
    public record GeneratedDraft(
            @Schema(description = "Its place in the order.") int number,
            @Schema(description = "Its name.") String name,

            @Schema(description = "Who answers for it.", nullable = true) @Nullable
            String owner,

            @Schema(description = "What the planner made it for; null if it was made by hand.", nullable = true)
            @Nullable
            WaveKind kind,

            @Schema(description = "How many objects it has in scope.")
            int size,

            @Schema(
                    description = "The number of the earlier draft from which it keeps what people set.",
                    nullable = true)
            @Nullable
            Integer was) {}

    public static GenerationReport of(Project project, DraftGeneration.GenerationResult result) {
        Map<Integer, Integer> was = new HashMap<>();
        result.successors().forEach((old, now) -> was.put(now, old));
        List<GeneratedDraft> drafts = project.waves().values().stream()
                .filter(Wave::isDraft)
                .map(wave -> new GeneratedDraft(
                        wave.number(),
                        project.nameOf(wave),
                        wave.labels().owner(),
                        wave.generated() == null ? null : wave.generated().kind(),
                        project.status().countsOf(wave).objects(),
                        was.get(wave.number())))
                .toList();
        return new GenerationReport(result.replaced(), drafts, result.lost(), result.warnings());
    }
}
