package io.waveplan.report.json;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Optional;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;

/** The sections of the consolidated JSON that can be asked for alone. */
public enum ReportSection {
    METADATA("metadata"),
    GRAPH_SUMMARY("graphSummary"),
    STATISTICS("statistics"),
    SCC_PRIORITY_ORDER("sccPriorityOrder"),
    TOP_DEPENDENCIES("topDependencies"),
    CONCURRENCY("concurrency"),
    STEERING("steering"),
    CHECK("check"),
    CHANGES("changes"),
    SCCS("cycles"),
    MISSING_CODE_UNITS("missingCodeUnits"),
    BLOCKERS("blockers"),
    PARTITIONS("partitions"),
    DUAL_RUN("dualRun"),
    EXCLUDED_UNITS("excludedUnits"),
    EXCLUDED_EDGES("excludedEdges"),
    OBJECTS("objects");

    private static final JsonFactory JSON =
            JsonFactory.builder().disable(StreamWriteFeature.AUTO_CLOSE_TARGET).build();

    private final String jsonName;

    ReportSection(String jsonName) {
        this.jsonName = jsonName;
    }

    /** Finds a section by its JSON name, or by the name in Snowflake's guide, such as {@code graph_summary}. */
    public static Optional<ReportSection> named(String name) {
        return Arrays.stream(values())
                .filter(section ->
                        section.jsonName.equals(name) || section.name().equalsIgnoreCase(name))
                .findFirst();
    }

    public String jsonName() {
        return jsonName;
    }

    /** Copies this section out of a written report, token by token. One that the report is too old for is null. */
    public void copy(InputStream report, OutputStream out) {
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), report);
                JsonGenerator generator = JSON.createGenerator(ObjectWriteContext.empty(), out)) {
            if (moveTo(parser)) {
                generator.copyCurrentStructure(parser);
            } else {
                generator.writeNull();
            }
        }
    }

    /** Moves a parser from the start of a report to the first token of this section, and returns whether it has one. */
    boolean moveTo(JsonParser report) {
        report.nextToken();
        return moveToField(report, jsonName);
    }

    /** Moves a parser from the start of an object to the first token of a field's value, if it has the field. */
    @CanIgnoreReturnValue
    static boolean moveToField(JsonParser object, String name) {
        for (String field = object.nextName(); field != null; field = object.nextName()) {
            object.nextToken();
            if (field.equals(name)) {
                return true;
            }
            object.skipChildren();
        }
        return false;
    }
}
