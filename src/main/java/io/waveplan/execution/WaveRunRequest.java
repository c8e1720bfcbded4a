package io.waveplan.execution;

import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

@Schema(
        name = "WaveRunRequest",
        description =
                "The operator's connections to use. By default the target is the project's, and the source is that of the last run, or else the catalog's.")
public record WaveRunRequest(
        @Schema(description = "The connection that rows and columns are read from.", example = "warehouse") @Nullable
        String source,

        @Schema(description = "The connection that is deployed to.", example = "cloud") @Nullable
        String target) {
    public static final WaveRunRequest SAME_CONNECTIONS = new WaveRunRequest(null, null);
}
