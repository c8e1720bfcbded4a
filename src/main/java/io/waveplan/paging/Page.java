package io.waveplan.paging;

import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Schema(description = "One page of a list.")
public record Page<T>(
        @Schema(description = "The items of this page.") List<T> items,

        @Schema(description = "How many items all pages hold.", example = "1")
        long total,

        @Schema(description = "The address of the next page; null on the last.", example = "null", nullable = true)
        @Nullable
        String next) {}
