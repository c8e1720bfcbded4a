package io.waveplan.planning.options;

import static java.util.Objects.requireNonNullElse;

import io.waveplan.estate.InvalidOptionException;
import io.waveplan.estate.OptionFault;
import io.waveplan.intake.ReadOptions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.annotation.JsonDeserialize;

/**
 * The options that a request or a command gives, by their names in {@link PlanOptions}. What it leaves out comes from the
 * defaults, or from an earlier plan. Immutable.
 */
@JsonDeserialize(using = RequestDeserializer.class)
public final class GivenOptions {
    public static final GivenOptions NONE = new GivenOptions(Map.of());

    /** A null is a given "no value", as for a limit that is lifted. */
    private final Map<String, ? extends @Nullable Object> values;

    private GivenOptions(Map<String, ? extends @Nullable Object> values) {
        this.values = values;
    }

    /** Gives every option of a request, so that none comes from an earlier plan. */
    public static GivenOptions allOf(PlanOptions options) {
        Map<String, @Nullable Object> values = new HashMap<>();
        PlanOption.IN_REQUESTS.forEach(option -> values.put(option.name(), option.valueIn(options)));
        return new GivenOptions(values);
    }

    /** With a value for one option or, for null, without one. */
    public GivenOptions with(String name, @Nullable Object value) {
        if (PlanOption.named(name).isEmpty()) {
            throw new IllegalArgumentException("PlanOptions has no component " + name);
        }
        if (value == null) {
            return without(name);
        }
        Map<String, @Nullable Object> next = new HashMap<>(values);
        next.put(name, value);
        return new GivenOptions(next);
    }

    public GivenOptions without(String... names) {
        Map<String, @Nullable Object> next = new HashMap<>(values);
        List.of(names).forEach(next::remove);
        return new GivenOptions(next);
    }

    /** Refuses a dialect or an encoding other than those in which an estate has been read already. */
    public void requireReading(ReadOptions done) {
        PlanOptions read = PlanOptions.DEFAULT.with(done);
        PlanOptions asked = GivenOptions.NONE
                .with("dialect", values.get("dialect"))
                .with("encoding", values.get("encoding"))
                .over(read);
        if (!asked.equals(read)) {
            throw new InvalidOptionException(
                    Objects.equals(asked.dialect(), read.dialect()) ? "encoding" : "dialect", OptionFault.ALREADY_READ);
        }
    }

    public boolean has(String name) {
        return values.containsKey(name);
    }

    /**
     * These options, with the rest from the base. A list that is given replaces the base's. A size of the base that would
     * cross the given one becomes its half, or its double.
     *
     * @throws InvalidOptionException if one is bad
     */
    public PlanOptions over(PlanOptions base) {
        Map<String, @Nullable Object> changes = new HashMap<>(values);
        int min = requireNonNullElse((Integer) values.get("minSize"), base.minSize());
        int max = requireNonNullElse((Integer) values.get("maxSize"), base.maxSize());
        if (min > max) {
            changes.putIfAbsent("minSize", Math.max(1, max / 2));
            changes.putIfAbsent("maxSize", (int) Math.min(Integer.MAX_VALUE, 2L * min));
        }
        if (values.get("ordering") instanceof String word) {
            changes.put("ordering", Ordering.parse(word));
        }
        return PlanOption.copy(base, changes);
    }
}
