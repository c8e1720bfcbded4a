package io.waveplan.paging;

import io.waveplan.estate.InvalidOptionException;
import io.waveplan.estate.OptionFault;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/**
 * Which page of a list is wanted.
 *
 * @param after the cursor: the key of the last item of the page before, or how many items come before this page
 * @param addressAfter gives the address of the page after a cursor, or null where pages have no addresses
 */
public record PageRequest(int limit, @Nullable String after, Function<String, @Nullable String> addressAfter) {

    public static final int MAX_LIMIT = 1000;

    /** The start of a list whose pages have no addresses. */
    public static PageRequest first(int limit) {
        return new PageRequest(limit, null, cursor -> null);
    }

    /** The page of a list whose cursor is an offset. Only the page's items are read, so the list may be lazy. */
    public <T> Page<T> slice(List<T> all) {
        int from = Math.min(offset(), all.size());
        return pageAtOffset(List.copyOf(all.subList(from, from + Math.min(limit, all.size() - from))), all.size());
    }

    /** The same, of items that the caller has picked by {@link #offset()} and {@link #limit()}. */
    public <T> Page<T> pageAtOffset(List<T> items, int total) {
        long end = (long) offset() + limit;
        String next = end < total ? addressAfter.apply(String.valueOf(end)) : null;
        String previous = offset() > 0 ? addressAfter.apply(String.valueOf(Math.max(0, offset() - limit))) : null;
        return new Page<>(items, total, next, null, offset(), previous);
    }

    /**
     * The page of a list whose cursor is a key.
     *
     * @param rest the items that follow the cursor, with at least one more than the limit if there are that many
     */
    public <S, T> Page<T> page(List<S> rest, long total, Function<S, Object> cursor, Function<S, T> view) {
        return new Page<>(
                rest.stream().limit(limit).map(view).toList(),
                total,
                rest.size() > limit ? addressAfter.apply(String.valueOf(cursor.apply(rest.get(limit - 1)))) : null);
    }

    public int offset() {
        return afterNumber(0);
    }

    /** The cursor of a list whose keys are numbers, or the given one on the first page. */
    public int afterNumber(int start) {
        if (after == null) {
            return start;
        }
        int number = NumberUtils.toInt(after, -1);
        if (number < 0) {
            throw badCursor();
        }
        return number;
    }

    public static InvalidOptionException badCursor() {
        return new InvalidOptionException("after", OptionFault.UNKNOWN_CURSOR);
    }
}
