package io.waveplan.planning.plan;

import static java.util.Objects.requireNonNullElse;

import io.waveplan.planning.options.PlanOptions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Waves that exist already. They may name objects that are gone, lack others, and break any rule.
 *
 * @param options what they were planned with; null if that isn't known
 */
public record Baseline(List<BaselineWave> waves, @Nullable PlanOptions options) {
    public Baseline {
        waves = List.copyOf(waves);
    }

    /**
     * One wave, with the ids of its objects in order.
     *
     * @param key what it is known by across plans; empty if it has no key yet
     */
    public record BaselineWave(String key, List<String> ids) {}

    public PlanOptions optionsOrDefault() {
        return requireNonNullElse(options, PlanOptions.DEFAULT);
    }
}
