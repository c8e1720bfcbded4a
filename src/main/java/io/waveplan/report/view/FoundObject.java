package io.waveplan.report.view;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.report.sections.PlannedObject;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Schema(description = "An object as the plan's `objects` section has it, with its place in the order and its findings.")
public record FoundObject(
        @Schema(description = "Its place in the whole deployment order, from 1.", example = "42")
        int order,

        @JsonUnwrapped PlannedObject object,

        @Schema(description = "The number of its cycle; null if it is in none.", example = "1", nullable = true)
        @Nullable
        Integer sccId,

        @Schema(description = "What deserves a look.", example = "[\"cycle\"]")
        List<Finding> findings) {}
