package io.waveplan.paging;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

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
        List<String> warnings) {

    public Page(List<T> items, long total, @Nullable String next) {
        this(items, total, next, null);
    }

    public <R> Page<R> map(Function<T, R> view) {
        return withItems(items.stream().map(view).toList());
    }

    /** The same page with its items in another form, such as in groups. */
    public <R> Page<R> withItems(List<R> others) {
        return new Page<>(others, total, next, warnings);
    }

    public Page<T> withWarnings(List<String> found) {
        return new Page<>(items, total, next, found);
    }
}
