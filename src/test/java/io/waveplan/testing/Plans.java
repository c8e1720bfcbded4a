package io.waveplan.testing;

import io.waveplan.intake.EstateLoader;
import io.waveplan.intake.input.DiskInput;
import io.waveplan.intake.input.Input;
import io.waveplan.intake.input.InputFile;
import io.waveplan.intake.input.InputLimits;
import io.waveplan.planning.options.GivenOptions;
import io.waveplan.planning.options.Ordering;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.report.PlanPipeline;
import io.waveplan.report.StartingPoint;
import io.waveplan.report.sections.ReportJson;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Runs the whole pipeline, and gives its JSON. */
public final class Plans {
    public static final JsonMapper JSON = new JsonMapper();
    public static final Path SAMPLE = Path.of("examples/retail").toAbsolutePath();

    private Plans() {}

    /** The default options, with those of these four that are given. */
    public static PlanOptions options(
            @Nullable Integer minSize,
            @Nullable Integer maxSize,
            List<String> prioritize,
            @Nullable Ordering ordering) {
        return GivenOptions.NONE
                .with("minSize", minSize)
                .with("maxSize", maxSize)
                .with("prioritize", prioritize)
                .with("ordering", ordering)
                .over(PlanOptions.DEFAULT);
    }

    public static Input onDisk(Path... paths) {
        return new DiskInput(List.of(paths), path -> true);
    }

    public static Input upload(String name, byte[] content) {
        return handler -> handler.handle(InputFile.uploaded(name, new ByteArrayInputStream(content)));
    }

    public static JsonNode of(Input input) {
        return of(input, PlanOptions.DEFAULT);
    }

    public static JsonNode of(Input input, PlanOptions options) {
        try {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            ReportJson.write(
                    new PlanPipeline(
                                    "run",
                                    EstateLoader.of(input),
                                    options,
                                    InputLimits.DEFAULT,
                                    StartingPoint.FRESH,
                                    Clock.systemUTC())
                            .run(progress -> {})
                            .report(),
                    out);
            return JSON.readTree(out.toByteArray());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A plan without what differs from run to run. */
    public static JsonNode content(JsonNode plan) {
        return ((ObjectNode) plan.deepCopy()).without(List.of("id", "metadata"));
    }

    public static JsonNode object(JsonNode plan, String id) {
        return plan.get("objects")
                .valueStream()
                .filter(object -> object.get("id").asString().equals(id))
                .findFirst()
                .orElseThrow();
    }

    public static List<String> strings(JsonNode array) {
        return array.valueStream().map(JsonNode::asString).toList();
    }

    /** Parses JSON that is written with single quotes, as that reads better in a test. */
    public static JsonNode json(String singleQuoted) {
        return JSON.readTree(singleQuoted.replace('\'', '"'));
    }
}
