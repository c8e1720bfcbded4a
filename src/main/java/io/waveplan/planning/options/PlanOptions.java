package io.waveplan.planning.options;

import static java.util.Objects.requireNonNullElse;

import io.waveplan.estate.InvalidOptionException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a user asks of a plan. An instance is always valid.
 *
 * @param prioritize patterns for the objects that come first, with all that they need
 */
public record PlanOptions(
        int minSize,
        int maxSize,
        List<String> prioritize,
        Ordering ordering,
        LargeTables largeTables,
        Steering steering) {
    public static final PlanOptions DEFAULT =
            new PlanOptions(40, 80, List.of(), Ordering.CATEGORY, LargeTables.DEFAULT, Steering.NONE);

    public PlanOptions {
        requirePositive("maxSize", maxSize);
        requirePositive("minSize", minSize);
        if (minSize > maxSize) {
            throw new InvalidOptionException(
                    "minSize",
                    "minSize is %d, which is above maxSize %d. Lower minSize or raise maxSize."
                            .formatted(minSize, maxSize));
        }
        prioritize = Steering.checkedPatterns("prioritize", prioritize);
    }

    /** Options with no steering, and defaults for what isn't given. */
    public static PlanOptions of(
            @Nullable Integer minSize,
            @Nullable Integer maxSize,
            List<String> prioritize,
            @Nullable Ordering ordering) {
        PlanOptions sized = DEFAULT.resized(minSize, maxSize);
        return new PlanOptions(
                sized.minSize,
                sized.maxSize,
                prioritize,
                requireNonNullElse(ordering, sized.ordering),
                sized.largeTables,
                sized.steering);
    }

    /** Takes the sizes that are given. A present size that would cross the given one becomes its half, or its double. */
    PlanOptions resized(@Nullable Integer givenMin, @Nullable Integer givenMax) {
        int max = requireNonNullElse(givenMax, maxSize);
        int min = requireNonNullElse(givenMin, minSize);
        if (min > max && givenMin == null) {
            min = Math.max(1, max / 2);
        } else if (min > max && givenMax == null) {
            max = (int) Math.min(Integer.MAX_VALUE, 2L * min);
        }
        return new PlanOptions(min, max, prioritize, ordering, largeTables, steering);
    }

    public PlanOptions with(LargeTables limits) {
        return new PlanOptions(minSize, maxSize, prioritize, ordering, limits, steering);
    }

    public PlanOptions with(Steering other) {
        return new PlanOptions(minSize, maxSize, prioritize, ordering, largeTables, other);
    }

    public PlanOptions with(Ordering other) {
        return new PlanOptions(minSize, maxSize, prioritize, other, largeTables, steering);
    }

    /** Whether both ask for the same groups of objects in the same order. */
    public boolean hasSameGroupsAs(PlanOptions other) {
        return ordering == other.ordering
                && prioritize.equals(other.prioritize)
                && steering.useCases().equals(other.steering.useCases());
    }

    private static void requirePositive(String field, int size) {
        if (size < 1) {
            throw new InvalidOptionException(field, "%s is %d. Use a size of 1 or more.".formatted(field, size));
        }
    }
}
