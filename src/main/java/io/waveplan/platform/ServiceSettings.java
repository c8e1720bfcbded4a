package io.waveplan.platform;

import io.waveplan.planning.options.LargeTables;
import jakarta.validation.constraints.NotEmpty;
import jakarta.validation.constraints.Positive;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import org.hibernate.validator.constraints.time.DurationMin;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.boot.convert.DurationUnit;
import org.springframework.validation.annotation.Validated;

/**
 * The operator's settings. Their defaults are in application.yaml, and for large tables in {@link LargeTables}.
 *
 * @param projectRoots the folders that a {@code projectPath} may lie under, beside those of the workspaces
 * @param maxWait the longest that {@code Prefer: wait} holds a request
 * @param retention how long a run is kept once it has ended; null for ever
 */
@Validated
@ConfigurationProperties("waveplan")
public record ServiceSettings(
        String dataDir,
        @NotEmpty List<String> projectRoots,
        @DefaultValue Map<String, WorkspaceSettings> workspaces,
        Duration maxWait,

        @DurationUnit(ChronoUnit.DAYS) @DurationMin(seconds = 1) @Nullable
        Duration retention,

        @Positive @Nullable Long largeTableBytes,
        @Positive @Nullable Long largeTableRows) {

    /** What is bound to one workspace. Several may name the same thing. */
    public record WorkspaceSettings(
            @DefaultValue List<String> projectRoots,
            @DefaultValue List<String> connections) {}

    public LargeTables largeTables() {
        return LargeTables.of(largeTableBytes, largeTableRows);
    }
}
