package io.waveplan.analysis;

import java.io.OutputStream;
import java.util.stream.Stream;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.json.JsonMapper;

/** Writes reports. Every way in uses this one mapper, so a plan is the same bytes from each. */
final class ReportJson {
    private static final ObjectWriter WRITER = JsonMapper.builder()
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .build()
            .writerFor(PlanReport.class);

    private ReportJson() {}

    /** Initialises this class, and has Jackson inspect the rows' types, which it would do at the first row. */
    static void prepare() {
        Stream.of(PlannedObject.class, Partition.class).forEach(WRITER::forType);
    }

    static void write(PlanReport report, OutputStream out) {
        WRITER.writeValue(out, report);
    }
}
