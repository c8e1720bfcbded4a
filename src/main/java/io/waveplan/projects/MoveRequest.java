package io.waveplan.projects;

import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Schema(description = "Objects to move between drafts.")
public record MoveRequest(
        @Schema(description = "The objects' ids.", requiredMode = Schema.RequiredMode.REQUIRED) @Nullable
        List<String> ids,

        @Schema(
                description = "The number of a draft, or 0 for no wave.",
                example = "2",
                requiredMode = Schema.RequiredMode.REQUIRED)
        @Nullable
        Integer toWave,

        @Schema(description = "Whether to move the fewest other objects that keep the order.", example = "false")
        @Nullable
        Boolean cascade) {}
