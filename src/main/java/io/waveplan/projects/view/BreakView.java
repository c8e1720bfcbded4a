package io.waveplan.projects.view;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.projects.model.Hindrance;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.UnmetNeed;

@Schema(name = "Break", description = "A need that a wave stands before.")
public record BreakView(
        ObjectInWave object,
        ObjectInWave need,

        @Schema(description = "What is the matter with the need.")
        Hindrance reason,

        @Schema(description = "The same in words.") String detail) {

    static BreakView of(Project project, UnmetNeed unmet) {
        return new BreakView(
                ObjectInWave.of(project, unmet.object()),
                ObjectInWave.of(project, unmet.need()),
                unmet.why(),
                unmet.describe(project) + ".");
    }
}
