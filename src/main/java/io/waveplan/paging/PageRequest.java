package io.waveplan.paging;

import io.waveplan.estate.InvalidOptionException;
import io.waveplan.platform.http.Query;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Which page of a list is wanted.
 *
 * @param after the cursor of the last item of the page before
 * @param address makes the address of the page after a cursor
 */
public record PageRequest(int limit, @Nullable String after, UnaryOperator<String> address) {
    public static final int USUAL_LIMIT = 100;
    public static final int MOST = 1000;

    /** Takes the items that follow the cursor, with at least one more than the limit if there are that many. */
    public <S, T> Page<T> page(List<S> rest, long total, Function<S, Object> cursor, Function<S, T> view) {
        return new Page<>(
                rest.stream().limit(limit).map(view).toList(),
                total,
                rest.size() > limit ? address.apply(String.valueOf(cursor.apply(rest.get(limit - 1)))) : null);
    }

    /** The cursor of a list that goes by number. */
    public int afterNumber(int start) {
        return after == null
                ? start
                : Query.between(0, Integer.MAX_VALUE).apply(after).orElseThrow(PageRequest::badCursor);
    }

    public static InvalidOptionException badCursor() {
        return new InvalidOptionException(
                "after", "after names nothing in this list. Start again from the first page.");
    }
}
