package io.waveplan.analysis;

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
public enum Section {
    METADATA("metadata"),
    GRAPH_SUMMARY("graphSummary"),
    STATISTICS("statistics"),
    SCC_PRIORITY_ORDER("sccPriorityOrder"),
    TOP_DEPENDENCIES("topDependencies"),
    SCCS("cycles"),
    MISSING_CODE_UNITS("missingCodeUnits"),
    PARTITIONS("partitions"),
    EXCLUDED_UNITS("excludedUnits"),
    EXCLUDED_EDGES("excludedEdges"),
    OBJECTS("objects");

    private static final JsonFactory JSON =
            JsonFactory.builder().disable(StreamWriteFeature.AUTO_CLOSE_TARGET).build();

    private final String jsonName;

    Section(String jsonName) {
        this.jsonName = jsonName;
    }

    /** Finds a section by its JSON name, or by the name in Snowflake's guide, such as {@code graph_summary}. */
    public static Optional<Section> named(String name) {
        return Arrays.stream(values())
                .filter(section ->
                        section.jsonName.equals(name) || section.name().equalsIgnoreCase(name))
                .findFirst();
    }

    public String jsonName() {
        return jsonName;
    }

    /** Copies this section out of a written report, token by token. */
    public void copy(InputStream report, OutputStream out) {
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), report);
                JsonGenerator generator = JSON.createGenerator(ObjectWriteContext.empty(), out)) {
            moveTo(parser);
            generator.copyCurrentStructure(parser);
        }
    }

    /** Moves a parser from the start of a report to the first token of this section. */
    public void moveTo(JsonParser report) {
        report.nextToken();
        moveToField(report, jsonName);
    }

    /** Moves a parser from the start of an object to the first token of a field's value. */
    static void moveToField(JsonParser object, String name) {
        for (String field = object.nextName(); field != null; field = object.nextName()) {
            object.nextToken();
            if (field.equals(name)) {
                return;
            }
            object.skipChildren();
        }
        throw new IllegalStateException("The stored plan has no field " + name);
    }
}
