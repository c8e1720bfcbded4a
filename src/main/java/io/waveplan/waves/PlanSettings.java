package io.waveplan.waves;

import io.waveplan.planning.options.LargeTables;
import jakarta.validation.constraints.Positive;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import org.hibernate.validator.constraints.time.DurationMin;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.convert.DurationUnit;
import org.springframework.validation.annotation.Validated;

/**
 * The operator's settings for plans. Their defaults are in application.yaml, and for large tables in {@link LargeTables}.
 *
 * @param maxWait the longest that {@code Prefer: wait} holds a request
 * @param retention how long a run is kept once it has ended; null for ever
 */
@Validated
@ConfigurationProperties("waveplan")
public record PlanSettings(
        Duration maxWait,

        @DurationUnit(ChronoUnit.DAYS) @DurationMin(seconds = 1) @Nullable
        Duration retention,

        @Positive @Nullable Long largeTableBytes,
        @Positive @Nullable Long largeTableRows) {

    public LargeTables largeTables() {
        return LargeTables.of(largeTableBytes, largeTableRows);
    }
}
