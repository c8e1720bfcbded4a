package io.waveplan.projects.view;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.UnmetNeed;
import io.waveplan.projects.model.UnmetNeedReason;

@Schema(name = "Break", description = "A need that a wave stands before.")
public record OrderBreakView(
        ObjectInWave object,
        ObjectInWave need,

        @Schema(description = "What is the matter with the need.")
        UnmetNeedReason reason,

        @Schema(description = "The same in words.") String detail) {

    static OrderBreakView of(Project project, UnmetNeed unmet) {
        return new OrderBreakView(
                ObjectInWave.of(project, unmet.object()),
                ObjectInWave.of(project, unmet.need()),
                unmet.reason(),
                unmet.describe(project) + ".");
    }
}
