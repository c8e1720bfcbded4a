package io.waveplan.projects.view;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.scai.RegistryFolder;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Schema(description = "What was written to the registry. A dry run only checks that it is there and may be written to.")
public record SyncReport(
        @Schema(description = "The version of the project that was written.")
        long version,

        @Schema(description = "How many units' files changed.")
        int changed,

        @Schema(description = "In how many of them the wave or the place in it did.")
        int wavesChanged,

        @Schema(description = "In how many `inScope` did.") int scopesChanged,
        @Schema(description = "In how many a status did.") int statusesChanged,
        @Schema(description = "How many needed no change.") int unchanged,

        @Schema(description = "The objects that the registry no longer has." + Some.FIRST)
        List<String> unknownIds) {

    /** Takes null for a dry run. */
    public static SyncReport of(long version, RegistryFolder.@Nullable Result result) {
        return result == null
                ? new SyncReport(version, 0, 0, 0, 0, 0, List.of())
                : new SyncReport(
                        version,
                        result.changed(),
                        result.wavesChanged(),
                        result.scopesChanged(),
                        result.statusesChanged(),
                        result.unchanged(),
                        result.unknownIds().stream().limit(Some.MOST).toList());
    }
}
