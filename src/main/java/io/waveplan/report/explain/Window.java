package io.waveplan.report.explain;

import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The stretch of a list that a page shows.
 *
 * @param after how many items come before it
 * @param address gives the address of the page that starts after so many; null where pages have none
 */
public record Window(int after, int limit, IntFunction<@Nullable String> address) {
    public static Window first(int limit) {
        return new Window(0, limit, after -> null);
    }

    /** The address of the next page of a list of that length; null if this is the last. */
    public @Nullable String next(int total) {
        return (long) after + limit < total ? address.apply(after + limit) : null;
    }
}
