package io.waveplan.console.plans;

import io.waveplan.paging.PageRequest;
import java.util.List;

/**
 * A page of a list, for the console's pager, which goes by page number.
 *
 * @param page its number, from 1
 * @param before how many items come before it
 */
public record NumberedPage<T>(List<T> items, int page, int before, int total) {

    /** A page past either end is the nearest one that there is, so an old link still shows something. */
    public static <T> NumberedPage<T> of(List<T> all, int wanted, int pageSize) {
        int total = all.size();
        int page = Math.max(1, Math.min(wanted, (total - 1) / pageSize + 1));
        int before = (page - 1) * pageSize;
        return new NumberedPage<>(
                PageRequest.atOffset(before, pageSize).slice(all).items(), page, before, total);
    }

    /** The place of its last item, from 1. */
    public int last() {
        return before + items.size();
    }

    public boolean isWhole() {
        return items.size() == total;
    }
}
