package io.waveplan.waves.store;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.waveplan.planning.options.LargeTables;
import io.waveplan.planning.options.Ordering;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.options.Steering;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** Plan options as they are stored. The stored form has a version, so that {@link PlanOptions} is free to change. Steering is stored in its JSON of the API, and only where there is some. */
public record StoredOptions(
        int version,
        int minSize,
        int maxSize,
        List<String> prioritize,
        String ordering,
        long largeTableBytes,
        long largeTableRows,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Steering steering) {

    private static final int VERSION = 1;

    public static StoredOptions parse(String json) {
        return JsonMapper.shared().readValue(json, StoredOptions.class);
    }

    public String toJson() {
        return JsonMapper.shared().writeValueAsString(this);
    }

    public static StoredOptions of(PlanOptions options) {
        return new StoredOptions(
                VERSION,
                options.minSize(),
                options.maxSize(),
                options.prioritize(),
                options.ordering().word(),
                options.largeTables().bytes(),
                options.largeTables().rows(),
                options.steering().equals(Steering.NONE) ? null : options.steering());
    }

    public PlanOptions options() {
        return new PlanOptions(
                minSize,
                maxSize,
                prioritize,
                Ordering.parse(ordering),
                new LargeTables(largeTableBytes, largeTableRows),
                requireNonNullElse(steering, Steering.NONE));
    }
}
