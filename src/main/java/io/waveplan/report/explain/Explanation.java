package io.waveplan.report.explain;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.estate.Exclusion;
import io.waveplan.paging.Page;
import io.waveplan.report.analysis.Message;
import io.waveplan.report.sections.ObjectRef;
import io.waveplan.report.sections.OpenApiExamples;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Schema(description = "Why an object is where it is.")
public record Explanation(
        @JsonUnwrapped ObjectRef object,

        @Schema(description = "The reasons, the strongest first.")
        List<ExplanationReason> reasons,

        @Schema(
                description =
                        "The first wave that has all it needs, after any priority or use case that it follows; null if it isn't planned. The ordering may keep it later.",
                example = "2",
                nullable = true)
        @Nullable
        Integer earliestWave,

        @Schema(
                description = "The last wave that is in time for all that needs it; null if it isn't planned.",
                example = "4",
                nullable = true)
        @Nullable
        Integer latestWave,

        @Schema(description = "Where and how it is defined; null if the input doesn't say.", nullable = true) @Nullable
        ObjectSource source,

        @Schema(description = "What it needs, directly or not, the nearest first.")
        Page<Neighbour> upstream,

        @Schema(description = "What needs it, directly or not, the nearest first.")
        Page<Neighbour> downstream) {

    @Schema(description = "One reason for an object's place.")
    public record ExplanationReason(
            @Schema(
                    description =
                            "`pin`, `priority`, `useCase`, `helpers`, `cycle`, `pulledForward`, `ordering`, `needs`, `neededBy`,"
                                    + " `company`, `blocked`, `review` or `notPlanned`.",
                    example = "needs")
            String code,

            @Schema(description = "The reason in words.", example = "It needs sales.Order, which is in wave 2.")
            String detail,

            @Schema(description = "The pattern behind it.", example = "sales.*")
            @JsonInclude(JsonInclude.Include.NON_NULL)
            @Nullable
            String pattern,

            @Schema(
                    description =
                            "The objects behind it. Each needs the next, but that a table is followed by its writer. A long chain is cut to 50.")
            List<ObjectRef> chain) {

        static ExplanationReason of(Message detail, @Nullable String pattern, List<ObjectRef> chain) {
            return new ExplanationReason(detail.code().jsonCode(), detail.text(), pattern, chain);
        }
    }

    @Schema(description = "An object's definition.")
    public record ObjectSource(
            @Schema(description = "Its file.", example = "sales/Customer.sql", nullable = true) @Nullable
            String file,

            @Schema(description = "The line at which it starts.", example = "12", nullable = true) @Nullable
            Integer line,

            @Schema(description = "Its text.", example = "CREATE TABLE sales.Customer (id int)", nullable = true)
            @Nullable
            String sql) {}

    @Schema(description = "An object upstream or downstream.")
    public record Neighbour(
            @JsonUnwrapped ObjectRef object,

            @Schema(description = "The fewest needs between the two: 1 for a direct one.", example = "1")
            int distance,

            @Schema(description = "The id of the object one step nearer.", example = OpenApiExamples.UNIT_ID)
            String via,

            @Schema(description = "The verbs of that step.", example = "[\"SELECT\"]")
            List<String> relationTypes,

            @Schema(description = "Why it isn't planned. Absent if it is.", example = "missing")
            @JsonInclude(JsonInclude.Include.NON_NULL)
            @Nullable
            Exclusion excluded) {}
}
