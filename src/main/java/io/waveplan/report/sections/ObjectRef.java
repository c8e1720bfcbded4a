package io.waveplan.report.sections;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.estate.Unit;
import io.waveplan.planning.plan.Plan;
import org.jspecify.annotations.Nullable;

@Schema(description = "An object, and its wave.")
public record ObjectRef(
        @Schema(description = "Its id.", example = OpenApiExamples.UNIT_ID)
        String id,

        @Schema(description = "Its full name.", example = OpenApiExamples.NAME)
        String name,

        @Schema(description = "Its type.", example = "TABLE")
        String category,

        @Schema(description = "Its wave; null if it is in none.", example = "2", nullable = true) @Nullable
        Integer wave) {

    public static ObjectRef of(Plan plan, int object) {
        return of(plan.graph().unit(object), plan.waveOf(object) + 1);
    }

    public static ObjectRef of(Unit unit, @Nullable Integer wave) {
        return new ObjectRef(unit.id(), unit.name().qualified(), unit.type().category(), wave);
    }
}
