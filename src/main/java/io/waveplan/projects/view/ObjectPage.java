package io.waveplan.projects.view;

import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Schema(description = "One page of a project's objects.")
public record ObjectPage<T>(
        @Schema(description = "The items of this page.") List<T> items,

        @Schema(description = "How many objects all pages hold.")
        long total,

        @Schema(description = "The address of the next page; null on the last.", nullable = true) @Nullable
        String next,

        @Schema(description = "The likely mistake in a `where` that matches nothing.")
        List<String> warnings) {}
