package io.waveplan.report.sections;

import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.reflect.TypeUtils;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.core.json.JsonFactory;

/** A top-level field of the plan's JSON that can be asked for alone. The components of {@link PlanReport} are the list. */
public final class ReportSection {
    private static final List<ReportSection> ALL = Arrays.stream(PlanReport.class.getRecordComponents())
            .filter(component -> !component.getType().isPrimitive() && component.getType() != String.class)
            .map(ReportSection::new)
            .toList();

    private static final JsonFactory JSON =
            JsonFactory.builder().disable(StreamWriteFeature.AUTO_CLOSE_TARGET).build();

    private final RecordComponent component;

    private ReportSection(RecordComponent component) {
        this.component = component;
    }

    /** The sections' names, in the order of the JSON. */
    public static List<String> names() {
        return ALL.stream().map(ReportSection::jsonName).toList();
    }

    /** Finds a section by its JSON name, or by its name in Snowflake's guide. */
    public static Optional<ReportSection> named(String name) {
        return ALL.stream()
                .filter(section ->
                        section.jsonName().equals(name) || section.nameInGuide().equalsIgnoreCase(name))
                .findFirst();
    }

    /** The section that is a record of this type, or a list of them. */
    public static ReportSection of(Class<?> type) {
        return new ReportSection(componentHolding(type, PlanReport.class));
    }

    /** Copies this section out of a written report, token by token. One that the report is too old for is null. */
    public void copy(InputStream report, OutputStream out) {
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), report);
                JsonGenerator generator = JSON.createGenerator(ObjectWriteContext.empty(), out)) {
            if (moveTo(parser, List.of(component))) {
                generator.copyCurrentStructure(parser);
            } else {
                generator.writeNull();
            }
        }
    }

    /** The one component of a record that is of this type, or a list of it. */
    static RecordComponent componentHolding(Class<?> type, Class<? extends Record> owner) {
        List<RecordComponent> found = Arrays.stream(owner.getRecordComponents())
                .filter(component -> component.getType() == type
                        || TypeUtils.equals(component.getGenericType(), TypeUtils.parameterize(List.class, type)))
                .toList();
        if (found.size() != 1) {
            throw new IllegalArgumentException("%s has %d components of %s".formatted(owner, found.size(), type));
        }
        return found.get(0);
    }

    /** Moves a parser from the start of a report to the first token of a nested value, and returns whether there is one. */
    static boolean moveTo(JsonParser report, List<RecordComponent> path) {
        report.nextToken();
        return path.stream().allMatch(component -> moveToField(report, component.getName()));
    }

    private static boolean moveToField(JsonParser object, String name) {
        for (String field = object.nextName(); field != null; field = object.nextName()) {
            object.nextToken();
            if (field.equals(name)) {
                return true;
            }
            object.skipChildren();
        }
        return false;
    }

    /** Such as {@code graph_summary}. */
    private String nameInGuide() {
        return jsonName().equals("cycles")
                ? "sccs"
                : String.join("_", StringUtils.splitByCharacterTypeCamelCase(jsonName()));
    }

    private String jsonName() {
        return component.getName();
    }
}
