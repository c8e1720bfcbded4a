package io.waveplan.report.sections;

import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Schema(
        description =
                "How a plan differs from an earlier one. Two waves are the same if they have one key or, failing that, share most objects. A new number is no move.")
public record PlanChanges(
        @Schema(description = "The earlier plan's run, or its file.", example = OpenApiExamples.RUN_ID)
        String against,

        ChangeCounts summary,

        @Schema(description = "The objects that only this plan has.")
        List<ObjectRef> added,

        @Schema(description = "The objects that only the earlier plan has, with their waves there.")
        List<ObjectRef> removed,

        @Schema(description = "The objects that are in another wave, in deployment order.")
        List<MovedObject> moved) {

    @Schema(description = "The changes in figures.")
    public record ChangeCounts(
            @Schema(description = "New objects.", example = "200")
            int added,

            @Schema(description = "Objects that are no longer planned.", example = "3")
            int removed,

            @Schema(description = "Objects in another wave.", example = "12")
            int moved,

            @Schema(description = "Objects that have stayed in their wave.", example = "19985")
            int unchanged,

            @Schema(description = "Waves with a new key.", example = "2")
            int wavesAdded,

            @Schema(description = "Keys that no wave has any more.", example = "0")
            int wavesRemoved) {}

    @Schema(name = "ObjectMove", description = "An object in another wave, and what keeps it out of its old one.")
    public record MovedObject(
            @Schema(description = "Its id.", example = OpenApiExamples.UNIT_ID)
            String id,

            @Schema(description = "Its name.", example = OpenApiExamples.NAME)
            String name,

            @Schema(description = "Its wave in the earlier plan.", example = "2")
            int fromWave,

            @Schema(description = "Its wave in this plan.", example = "4")
            int toWave,

            @Schema(
                    description =
                            "`needs`, `neededBy`, `cycle`, `size`, `pin`, `priority`, `useCase`, `helpers`, `ordering` or `minSize`;"
                                    + " `regrouped` if no rule keeps it out.",
                    example = "needs")
            String reason,

            @Schema(description = "The reason in words.", example = "It needs Retail.sales.Order, which is in wave 4.")
            String detail,

            @Schema(
                    description = "The id of the other object that the reason names.",
                    example = OpenApiExamples.OTHER_UNIT_ID,
                    nullable = true)
            @Nullable
            String cause) {}
}
