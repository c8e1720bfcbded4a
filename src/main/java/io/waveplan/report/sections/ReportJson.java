package io.waveplan.report.sections;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.json.JsonMapper;

/** Writes reports and their parts. Every way in uses this one mapper, so a plan is the same bytes from each. */
public final class ReportJson {
    private static final ObjectWriter WRITER = JsonMapper.builder()
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .build()
            .writer();

    private static final Pattern START =
            Pattern.compile("\\{\"schemaVersion\":\\d+,\"id\":\"[^\"]*\",\"status\":\"succeeded\",\"metadata\":");

    private ReportJson() {}

    /** Has Jackson inspect the types ahead, which takes a new process longer than planning a small estate does. */
    public static void prepare() {
        Stream.of(PlanReport.class, PlannedObject.class, Partition.class).forEach(WRITER::forType);
    }

    /** Whether a file starts as a written report does. */
    public static boolean isReport(Path file) throws IOException {
        try (InputStream content = Files.newInputStream(file)) {
            return START.matcher(new String(content.readNBytes(200), UTF_8)).lookingAt();
        }
    }

    /** Writes a report or a part of one, and leaves the stream open. */
    public static void write(Record value, OutputStream out) {
        WRITER.writeValue(out, value);
    }
}
