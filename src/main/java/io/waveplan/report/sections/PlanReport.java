package io.waveplan.report.sections;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.report.json.ReportJson;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The consolidated JSON. The short sections come first, so that a reader of one of them can stop early. The long lists
 * are views, whose elements are made as they are written.
 */
@Schema(description = "A wave plan: a superset of the file that `scai assessment waves` writes.")
public record PlanReport(
        @Schema(description = "The version of this format.", example = "1")
        int schemaVersion,

        @Schema(description = "The run that made the plan.", example = OpenApiExamples.RUN_ID)
        String id,

        @Schema(description = "Always `succeeded`.", example = "succeeded")
        String status,

        PlanMetadata metadata,
        GraphSummary graphSummary,
        PlanStatistics statistics,
        PriorityOrder sccPriorityOrder,
        TopDependencies topDependencies,
        WaveConcurrency concurrency,
        SteeringEffects steering,

        @Schema(description = "Null unless a plan made elsewhere was checked.", nullable = true) @Nullable
        PlanCheck check,

        @Schema(description = "Null unless an earlier plan was repaired.", nullable = true) @Nullable
        PlanChanges changes,

        @Schema(description = "The groups of objects that need each other.")
        List<CycleSummary> cycles,

        MissingUnits missingCodeUnits,

        @Schema(description = "What is needed and not deployed, ranked by how many objects it holds up.")
        List<Blocker> blockers,

        @Schema(description = "The waves, in deployment order.")
        List<Partition> partitions,

        DualRun dualRun,

        @Schema(description = "The units that are in no wave, each with its reason.")
        List<ExcludedUnit> excludedUnits,

        ExcludedEdges excludedEdges,

        @Schema(description = "Every planned object, in deployment order.")
        List<PlannedObject> objects) {

    public static final int SCHEMA_VERSION = 1;

    private static final Pattern START =
            Pattern.compile("\\{\"schemaVersion\":\\d+,\"id\":\"[^\"]*\",\"status\":\"succeeded\",\"metadata\":");

    /** Whether a file starts as a written report does. */
    public static boolean isIn(Path file) throws IOException {
        try (InputStream content = Files.newInputStream(file)) {
            return START.matcher(new String(content.readNBytes(200), UTF_8)).lookingAt();
        }
    }

    /** Loads what writing needs, which takes a new process longer than planning a small estate does. */
    public static void prepareWriting() {
        ReportJson.prepare();
    }

    /** Writes the report as JSON, and leaves the stream open. */
    public void writeTo(OutputStream out) {
        ReportJson.write(this, out);
    }
}
