package io.waveplan.report.view;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * One page of a long list.
 *
 * @param page its number, from 1
 * @param before how many items come before it
 */
public record Listing<T>(List<T> items, int page, int before, int total) {

    public static <T> Listing<T> of(List<T> all, int page, int pageSize) {
        return of(all.size(), all::get, page, pageSize);
    }

    /** A page past either end is the nearest one that there is, so an old link still shows something. */
    static <T> Listing<T> of(int total, IntFunction<T> item, int wanted, int pageSize) {
        int page = Math.max(1, Math.min(wanted, (total - 1) / pageSize + 1));
        int before = (page - 1) * pageSize;
        return new Listing<>(
                IntStream.range(before, before + Math.min(pageSize, total - before))
                        .mapToObj(item)
                        .toList(),
                page,
                before,
                total);
    }

    /** The place of its last item, from 1. */
    public int last() {
        return before + items.size();
    }

    public boolean isWhole() {
        return items.size() == total;
    }
}
