package io.waveplan.report.json;

import io.waveplan.report.sections.Partition;
import io.waveplan.report.sections.PlanReport;
import io.waveplan.report.sections.PlannedObject;
import java.io.OutputStream;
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

    private ReportJson() {}

    /** Initialises this class, and has Jackson inspect the types, which it would do at the first row. */
    public static void prepare() {
        Stream.of(PlanReport.class, PlannedObject.class, Partition.class).forEach(WRITER::forType);
    }

    /** Writes a report or a part of one, and leaves the stream open. */
    public static void write(Record value, OutputStream out) {
        WRITER.writeValue(out, value);
    }
}
