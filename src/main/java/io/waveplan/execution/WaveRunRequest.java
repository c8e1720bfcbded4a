package io.waveplan.execution;

import io.swagger.v3.oas.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

@Schema(
        name = "WaveRunRequest",
        description =
                "The operator's connections to use. One that is left out is that of the wave's last run, or else the project's.")
public record WaveRunRequest(
        @Schema(description = "The connection that rows and columns are read from.", example = "warehouse") @Nullable
        String source,

        @Schema(description = "The connection that is deployed to.", example = "cloud") @Nullable
        String target) {
    public static final WaveRunRequest SAME_CONNECTIONS = new WaveRunRequest(null, null);
}
