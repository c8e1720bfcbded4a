package io.waveplan.report.sections;

import io.swagger.v3.oas.annotations.media.Schema;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

@Schema(
        description =
                "The rules that a plan made elsewhere breaks. The waves beside this are its repair, and `changes` has the moves.")
public record PlanCheck(
        @Schema(description = "The file that was checked.", example = "waves.csv")
        String file,

        @Schema(description = "Whether it breaks no rule.", example = "false")
        boolean valid,

        @Schema(description = "The violations by rule.", example = "{\"order\": 2, \"size\": 1}")
        SortedMap<String, Integer> byRule,

        @Schema(description = "The violations.") List<ReportedViolation> violations) {

    @Schema(name = "Violation", description = "One broken rule. Wave numbers are those of the file.")
    public record ReportedViolation(
            @Schema(
                    description =
                            "`complete`, `order`, `cycle`, `size`, `pin`, `helpers`, `priority`, `useCase`, `ordering`, `numbering`;"
                                    + " for a row, `unknown`, `duplicate` or `notPlanned`.",
                    example = "order")
            String rule,

            @Schema(
                    description = "The fault in words.",
                    example = "sales.Report in wave 1 needs sales.Order in wave 2.")
            String detail,

            @Schema(description = "The id of the object at fault.", example = OpenApiExamples.UNIT_ID, nullable = true)
            @Nullable
            String object,

            @Schema(
                    description = "The id of the one that it is at odds with.",
                    example = OpenApiExamples.OTHER_UNIT_ID,
                    nullable = true)
            @Nullable
            String other,

            @Schema(description = "The wave at fault.", example = "1", nullable = true) @Nullable
            Integer wave,

            @Schema(description = "The line of the object's row.", example = "17", nullable = true) @Nullable
            Integer line) {}
}
