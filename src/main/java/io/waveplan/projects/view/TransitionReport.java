package io.waveplan.projects.view;

import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;

@Schema(description = "What a transition changed.")
public record TransitionReport(
        @Schema(description = "How many objects changed.") int changed,

        @Schema(description = "Those, as they are now and in deployment order." + TruncatedLists.LIMIT_NOTE)
        List<ObjectView> items) {}
