package io.waveplan.planning;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a user asks of a plan. An instance is always valid.
 *
 * @param prioritize patterns for the objects that come first, with all that they need
 */
public record PlanOptions(
        int minSize, int maxSize, List<String> prioritize, Ordering ordering, LargeTables largeTables) {
    private static final int DEFAULT_MIN_SIZE = 40;
    private static final int DEFAULT_MAX_SIZE = 80;

    public static final PlanOptions DEFAULT = of(null, null, List.of(), null);

    public PlanOptions {
        requirePositive("maxSize", maxSize);
        requirePositive("minSize", minSize);
        if (minSize > maxSize) {
            throw new InvalidOptionException(
                    "minSize",
                    "minSize is %d, which is above maxSize %d. Lower minSize or raise maxSize."
                            .formatted(minSize, maxSize));
        }
        if (prioritize.stream().anyMatch(StringUtils::isBlank)) {
            throw new InvalidOptionException(
                    "prioritize", "prioritize holds an empty pattern. Give a name or a pattern such as sales.*.");
        }
        prioritize = List.copyOf(prioritize);
    }

    /** Fills in what isn't given. A default size that would cross the given one becomes its half, or its double. */
    public static PlanOptions of(
            @Nullable Integer minSize,
            @Nullable Integer maxSize,
            List<String> prioritize,
            @Nullable Ordering ordering) {
        int max = requireNonNullElse(maxSize, DEFAULT_MAX_SIZE);
        int min = requireNonNullElse(minSize, DEFAULT_MIN_SIZE);
        if (min > max && minSize == null) {
            min = Math.max(1, max / 2);
        } else if (min > max && maxSize == null) {
            max = (int) Math.min(Integer.MAX_VALUE, 2L * min);
        }
        return new PlanOptions(
                min, max, prioritize, requireNonNullElse(ordering, Ordering.CATEGORY), LargeTables.DEFAULT);
    }

    public PlanOptions with(LargeTables limits) {
        return new PlanOptions(minSize, maxSize, prioritize, ordering, limits);
    }

    private static void requirePositive(String field, int size) {
        if (size < 1) {
            throw new InvalidOptionException(field, "%s is %d. Use a size of 1 or more.".formatted(field, size));
        }
    }
}
