package io.waveplan.report.sections;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.intake.format.ReadResult;
import io.waveplan.planning.options.Ordering;
import io.waveplan.planning.options.PlanOptions;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

@Schema(description = "When and how the plan was made.")
public record PlanMetadata(
        @Schema(description = "When the plan was made, in UTC.", example = "2027-01-04T09:30:00.125Z")
        Instant generatedAt,

        ToolInfo tool,
        PlanParameters parameters,
        InputSummary input,

        @Schema(description = "What deserves a look. A warning never means that the plan is wrong.")
        List<String> warnings,

        Timings timingsMs) {

    @Schema(description = "The program that made the plan.")
    public record ToolInfo(
            @Schema(description = "Waveplan's version.", example = "0.1.0")
            String version,

            @Schema(description = "The SCAI command that this stands in for.", example = "assessment waves")
            String subcommand) {}

    /** The options under their own names, but for the two that SCAI's plans have too and name otherwise. */
    @Schema(description = "The options that were used, with defaults filled in.")
    @JsonPropertyOrder({"minSize", "maxSize", "prioritizePatterns", "categoryWavesEnabled", "options", "basedOn"})
    public record PlanParameters(
            @JsonUnwrapped @JsonIgnoreProperties({"minSize", "maxSize", "prioritize"})
            PlanOptions options,

            @Schema(description = "The plan that this one repairs.", example = "null", nullable = true) @Nullable
            String basedOn) {

        /** What a plan of SCAI's doesn't state has its default. */
        @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
        static PlanParameters fromJson(ObjectNode stored) {
            stored.set("prioritize", stored.get("prioritizePatterns"));
            if (!stored.hasNonNull("ordering")
                    && !stored.path("categoryWavesEnabled").asBoolean(false)) {
                stored.put("ordering", Ordering.DEPENDENCY.word());
            }
            return new PlanParameters(
                    PlanOptions.fromJson(stored), stored.path("basedOn").stringValue(null));
        }

        @JsonProperty
        public int minSize() {
            return options.minSize();
        }

        @JsonProperty
        public int maxSize() {
            return options.maxSize();
        }

        @JsonProperty
        @Schema(description = "The patterns of the objects that come first.", example = "[\"sales.*\"]")
        public List<String> prioritizePatterns() {
            return options.prioritize();
        }

        @JsonProperty
        @Schema(description = "Whether the ordering is `category`.", example = "true")
        public boolean categoryWavesEnabled() {
            return options.ordering() == Ordering.CATEGORY;
        }
    }

    @Schema(description = "What was read.")
    public record InputSummary(
            @Schema(
                    description = "The format that was recognised, such as `scaiRegistry` or `sqlScripts`.",
                    example = "scaiRegistry")
            String format,

            @Schema(
                    description = "The folders or files that held it; at most 20.",
                    example = "[\"retail.zip/registry\"]")
            List<String> locations,

            @Schema(description = "How many files were read.", example = "312")
            int files,

            @Schema(
                    description =
                            "The dialect that was given, or else that of most definitions: `generic` if the scripts show none. Absent for other formats.",
                    example = "sqlserver")
            @JsonInclude(JsonInclude.Include.NON_NULL)
            @Nullable
            String dialect,

            @Schema(
                    description = "How many scripts were read in each dialect. Absent for other formats.",
                    example = "{\"sqlserver\": 312}")
            @JsonInclude(JsonInclude.Include.NON_EMPTY)
            @Nullable
            Map<String, Integer> filesByDialect,

            @Schema(
                    description = "The code pages that files were read in. Absent if all are Unicode.",
                    example = "[\"windows-1252\"]")
            @JsonInclude(JsonInclude.Include.NON_EMPTY)
            @Nullable
            List<String> encodings,

            @Schema(
                    description =
                            "The rows of tables and reports, nodes of a manifest, or CREATE statements of scripts that were read. Blank rows and headers don't count, nor do registry entries.",
                    example = "120")
            long rowsRead,

            @Schema(description = "The rows that gave an object, a need or a size.", example = "119")
            long rowsUsed,

            @Schema(description = "All other rows: `rowsRead` less `rowsUsed`.", example = "1")
            long rowsReported,

            @Schema(description = "Those other rows by reason.")
            List<ReportedRows> reportedRows) {

        private static final int MAX_LOCATIONS = 20;

        public static InputSummary of(ReadResult input) {
            return new InputSummary(
                    input.format(),
                    input.locations().stream().limit(MAX_LOCATIONS).toList(),
                    input.fileCount(),
                    input.text().dialect() == null
                            ? null
                            : input.text().dialect().id(),
                    input.text().filesByDialect(),
                    input.text().encodings(),
                    input.rows().read(),
                    input.rows().used(),
                    input.rows().reportedCount(),
                    input.rows().reported().stream()
                            .map(rows -> new ReportedRows(rows.reason().word(), rows.count(), rows.file(), rows.line()))
                            .toList());
        }
    }

    @Schema(description = "The rows that add nothing to the plan for one reason.")
    public record ReportedRows(
            @Schema(description = "The reason, such as `layout` for a title or a footer.", example = "layout")
            String reason,

            @Schema(description = "How many rows.", example = "1")
            long count,

            @Schema(description = "The file that holds the first.", example = "dependencies.csv")
            String firstFile,

            @Schema(description = "Its line there.", example = "121")
            long firstLine) {}

    @Schema(description = "How long each step took, in milliseconds.")
    public record Timings(
            @Schema(description = "Reading the input.", example = "21")
            long read,

            @Schema(description = "Making and verifying the waves.", example = "4")
            long plan,

            @Schema(description = "Counting for the report.", example = "2")
            long analyze) {}
}
