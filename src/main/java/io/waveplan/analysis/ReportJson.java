package io.waveplan.analysis;

import java.io.OutputStream;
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

    static void write(PlanReport report, OutputStream out) {
        WRITER.writeValue(out, report);
    }
}
