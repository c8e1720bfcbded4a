package io.waveplan.waves.store;

import io.waveplan.planning.options.PlanOption;
import io.waveplan.planning.options.PlanOptions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Version 1 of the stored form of a run's options: the basic ones, then the others under {@code steering} if any is set.
 * The same text is hashed to tell a repeated request from another, so it must stay the same for the same options. An
 * option that is in neither list below is therefore written only where it differs from its default.
 */
public final class StoredOptions {
    private static final List<String> BASIC =
            List.of("minSize", "maxSize", "prioritize", "ordering", "largeTableBytes", "largeTableRows");
    private static final List<String> ALWAYS_IN_STEERING = List.of(
            "useCases", "maxBytes", "maxEffortHours", "pins", "exclude", "ignoreEdges", "addEdges", "splitCycles");

    private StoredOptions() {}

    static PlanOptions parse(String json) {
        ObjectNode stored = JsonMapper.shared().readValue(json, ObjectNode.class);
        return PlanOptions.fromJson(stored.setAll(stored.withObjectProperty("steering")));
    }

    public static String toJson(PlanOptions options) {
        Map<String, @Nullable Object> stored = new LinkedHashMap<>(Map.of("version", 1));
        Map<String, @Nullable Object> steering = new LinkedHashMap<>();
        boolean steered = false;
        for (PlanOption option : PlanOption.ALL) {
            Object value = option.valueIn(options);
            boolean isSet = !Objects.equals(value, option.valueIn(PlanOptions.DEFAULT));
            if (BASIC.contains(option.name())) {
                stored.put(option.name(), value);
            } else if (isSet || ALWAYS_IN_STEERING.contains(option.name())) {
                steering.put(option.name(), value);
                steered |= isSet;
            }
        }
        if (steered) {
            stored.put("steering", steering);
        }
        return JsonMapper.shared().writeValueAsString(stored);
    }
}
