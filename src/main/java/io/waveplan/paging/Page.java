package io.waveplan.paging;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One page of a list. Where the cursor is a key, only the way forward is known, so the last two are 0 and null.
 *
 * @param offset how many items come before it
 * @param previous the address of the page before; null on the first
 */
@Schema(description = "One page of a list.")
public record Page<T>(
        @Schema(description = "The items of this page.") List<T> items,

        @Schema(description = "How many items all pages hold.", example = "1")
        long total,

        @Schema(description = "The address of the next page; null on the last.", example = "null", nullable = true)
        @Nullable
        String next,

        @Schema(
                description =
                        "Only in lists of a project's objects: the likely mistake in a `where` that matches nothing.")
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable
        List<String> warnings,

        @JsonIgnore int offset,
        @JsonIgnore @Nullable String previous) {

    public Page(List<T> items, long total, @Nullable String next) {
        this(items, total, next, null, 0, null);
    }

    public <R> Page<R> map(Function<T, R> view) {
        return withItems(items.stream().map(view).toList());
    }

    /** The same page with its items in another form, such as in groups. */
    public <R> Page<R> withItems(List<R> others) {
        return new Page<>(others, total, next, warnings, offset, previous);
    }

    public Page<T> withWarnings(List<String> found) {
        return new Page<>(items, total, next, found, offset, previous);
    }
}
