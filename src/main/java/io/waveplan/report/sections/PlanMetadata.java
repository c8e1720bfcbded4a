package io.waveplan.report.sections;

import static java.util.Objects.requireNonNullElse;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.intake.format.ReadResult;
import io.waveplan.planning.options.LargeTables;
import io.waveplan.planning.options.Ordering;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.options.Steering;
import io.waveplan.report.BuildVersion;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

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
            String subcommand) {

        public static final ToolInfo THIS = new ToolInfo(BuildVersion.CURRENT, "assessment waves");
    }

    @Schema(description = "The options that were used, with defaults filled in.")
    public record PlanParameters(
            @Schema(description = "The size under which a wave is small.", example = "40")
            int minSize,

            @Schema(description = "The size that only a single cycle exceeds.", example = "80")
            int maxSize,

            @Schema(description = "The patterns of the objects that come first.", example = "[\"sales.*\"]")
            List<String> prioritizePatterns,

            @Schema(description = "Whether the ordering is `category`.", example = "true")
            boolean categoryWavesEnabled,

            @Schema(description = "Which groups of objects come in which order.")
            Ordering ordering,

            @Schema(description = "The bytes above which a table is large.", example = "10000000000")
            long largeTableBytes,

            @Schema(description = "The rows above which a table is large.", example = "10000000")
            long largeTableRows,

            @Schema(description = "The use cases.") @Nullable
            List<Steering.UseCase> useCases,

            @Schema(description = "The most bytes in a wave.", example = "null", nullable = true) @Nullable
            Long maxBytes,

            @Schema(description = "The most hours of effort in a wave.", example = "null", nullable = true) @Nullable
            Double maxEffortHours,

            @Schema(description = "The pins.") @Nullable List<Steering.Pin> pins,

            @Schema(description = "The patterns of the objects that are left out.", example = "[]") @Nullable
            List<String> exclude,

            @Schema(description = "The dependencies that don't count.") @Nullable
            List<Steering.NamedEdge> ignoreEdges,

            @Schema(description = "The dependencies that were added.") @Nullable
            List<Steering.NamedEdge> addEdges,

            @Schema(description = "Whether a cycle that is too large for a wave is cut.", example = "false")
            boolean splitCycles,

            @Schema(description = "The plan that this one repairs.", example = "null", nullable = true) @Nullable
            String basedOn) {

        /** The options again. What a plan of SCAI's doesn't state has its default. */
        public PlanOptions options() {
            Ordering implied = categoryWavesEnabled ? Ordering.CATEGORY : Ordering.DEPENDENCY;
            return new PlanOptions(
                    minSize,
                    maxSize,
                    orEmpty(prioritizePatterns),
                    requireNonNullElse(ordering, implied),
                    largeTableBytes == 0 ? LargeTables.DEFAULT : new LargeTables(largeTableBytes, largeTableRows),
                    new Steering(
                            orEmpty(useCases),
                            maxBytes,
                            maxEffortHours,
                            orEmpty(pins),
                            orEmpty(exclude),
                            orEmpty(ignoreEdges),
                            orEmpty(addEdges),
                            splitCycles));
        }

        private static <T> List<T> orEmpty(@Nullable List<T> list) {
            return requireNonNullElse(list, List.of());
        }

        public static PlanParameters of(PlanOptions options, @Nullable String basedOn) {
            Steering steering = options.steering();
            return new PlanParameters(
                    options.minSize(),
                    options.maxSize(),
                    options.prioritize(),
                    options.ordering() == Ordering.CATEGORY,
                    options.ordering(),
                    options.largeTables().bytes(),
                    options.largeTables().rows(),
                    steering.useCases(),
                    steering.maxBytes(),
                    steering.maxEffortHours(),
                    steering.pins(),
                    steering.exclude(),
                    steering.ignoreEdges(),
                    steering.addEdges(),
                    steering.splitCycles(),
                    basedOn);
        }
    }

    @Schema(description = "What was read.")
    public record InputSummary(
            @Schema(
                    description =
                            "The format that was recognised: `scaiRegistry`, `snowConvertReports`, `dbtManifest`, `tables` or `sqlScripts`.",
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
                            "The rows of tables and reports, or nodes of a manifest, that were read. Blank rows and headers don't count, nor do registry entries.",
                    example = "120")
            long rowsRead,

            @Schema(description = "The rows that gave an object, a need or a size.", example = "119")
            long rowsUsed,

            @Schema(description = "All other rows: `rowsRead` less `rowsUsed`.", example = "1")
            long rowsReported,

            @Schema(description = "Those other rows by reason.")
            List<ReportedRows> reportedRows) {

        private static final int MAX_LOCATIONS = 20;

        public static InputSummary of(ReadResult reading) {
            return new InputSummary(
                    reading.format(),
                    reading.locations().stream().limit(MAX_LOCATIONS).toList(),
                    reading.fileCount(),
                    reading.rows().read(),
                    reading.rows().used(),
                    reading.rows().reportedCount(),
                    reading.rows().reported().stream()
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
