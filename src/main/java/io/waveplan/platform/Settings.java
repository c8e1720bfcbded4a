package io.waveplan.platform;

import io.waveplan.planning.LargeTables;
import jakarta.validation.constraints.NotEmpty;
import jakarta.validation.constraints.Positive;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.validation.annotation.Validated;

/**
 * The operator's settings. Their defaults are in application.yaml, and for large tables in {@link LargeTables}.
 *
 * @param projectRoots the folders that a {@code projectPath} may lie under
 * @param maxWait the longest that {@code Prefer: wait} holds a request
 */
@Validated
@ConfigurationProperties("waveplan")
public record Settings(
        String dataDir,
        @NotEmpty List<String> projectRoots,
        Duration maxWait,
        @Positive @Nullable Long largeTableBytes,
        @Positive @Nullable Long largeTableRows) {

    public LargeTables largeTables() {
        return LargeTables.of(largeTableBytes, largeTableRows);
    }
}
