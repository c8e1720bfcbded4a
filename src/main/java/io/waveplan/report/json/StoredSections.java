package io.waveplan.report.json;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.waveplan.report.sections.Blocker;
import io.waveplan.report.sections.CycleSummary;
import io.waveplan.report.sections.DualRun;
import io.waveplan.report.sections.ExcludedEdges;
import io.waveplan.report.sections.MissingUnits;
import io.waveplan.report.sections.Partition;
import io.waveplan.report.sections.PlanChanges;
import io.waveplan.report.sections.PlanCheck;
import io.waveplan.report.sections.PlanMetadata;
import io.waveplan.report.sections.PlanStatistics;
import io.waveplan.report.sections.PlannedObject;
import io.waveplan.report.sections.WaveConcurrency;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The sections of a written report. Reading one costs the bytes up to its end, and the short ones come first. */
record StoredSections(IOSupplier<InputStream> json) implements PlanSections {
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            // A plan that an earlier version stored lacks the newer fields.
            .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .build();

    @Override
    public PlanMetadata metadata() {
        return read(ReportSection.METADATA, parser -> parser.readValueAs(PlanMetadata.class));
    }

    @Override
    public PlanStatistics statistics() {
        return read(ReportSection.STATISTICS, parser -> parser.readValueAs(PlanStatistics.class));
    }

    @Override
    public WaveConcurrency concurrency() {
        return read(ReportSection.CONCURRENCY, parser -> parser.readValueAs(WaveConcurrency.class));
    }

    @Override
    public @Nullable PlanCheck check(int most) {
        return MAPPER.treeToValue(read(ReportSection.CHECK, parser -> abridged(parser, most)), PlanCheck.class);
    }

    @Override
    public @Nullable PlanChanges changes(int most) {
        return MAPPER.treeToValue(read(ReportSection.CHANGES, parser -> abridged(parser, most)), PlanChanges.class);
    }

    @Override
    public List<Blocker> blockers() {
        return List.of(read(ReportSection.BLOCKERS, parser -> parser.readValueAs(Blocker[].class)));
    }

    @Override
    public List<Integer> splitTablesAfterWave() {
        return read(ReportSection.DUAL_RUN, parser -> {
            ReportSection.moveToField(parser, "tablesAfterWave");
            return List.of(parser.readValueAs(Integer[].class));
        });
    }

    @Override
    public List<CycleSummary> cycles() {
        return List.of(read(ReportSection.SCCS, parser -> parser.readValueAs(CycleSummary[].class)));
    }

    @Override
    public MissingUnits missing() {
        return read(ReportSection.MISSING_CODE_UNITS, parser -> parser.readValueAs(MissingUnits.class));
    }

    @Override
    public void forEachWave(Consumer<Partition> action) {
        read(ReportSection.PARTITIONS, parser -> forEach(parser, Partition.class, action));
    }

    @Override
    public void forEachExcludedEdge(Consumer<ExcludedEdges.ExcludedEdge> action) {
        read(ReportSection.EXCLUDED_EDGES, parser -> {
            ReportSection.moveToField(parser, "edges");
            return forEach(parser, ExcludedEdges.ExcludedEdge.class, action);
        });
    }

    @Override
    public void forEachSplitTable(Consumer<DualRun.SplitTable> action) {
        read(ReportSection.DUAL_RUN, parser -> {
            ReportSection.moveToField(parser, "tables");
            return forEach(parser, DualRun.SplitTable.class, action);
        });
    }

    @Override
    public void visitObjects(Predicate<PlannedObject> visitor) {
        read(ReportSection.OBJECTS, parser -> visit(parser, PlannedObject.class, visitor));
    }

    /** Reads an object or null, and keeps only the first entries of the object's lists. */
    private static JsonNode abridged(JsonParser parser, int most) {
        if (!parser.isExpectedStartObjectToken()) {
            return MAPPER.nullNode();
        }
        ObjectNode object = MAPPER.createObjectNode();
        for (String field = parser.nextName(); field != null; field = parser.nextName()) {
            if (parser.nextToken() == JsonToken.START_ARRAY) {
                ArrayNode list = object.putArray(field);
                forEach(parser, JsonNode.class, entry -> {
                    if (list.size() < most) {
                        list.add(entry);
                    }
                });
            } else {
                object.set(field, MAPPER.readTree(parser));
            }
        }
        return object;
    }

    @CanIgnoreReturnValue
    private static <T> boolean forEach(JsonParser list, Class<T> type, Consumer<T> action) {
        return visit(list, type, element -> {
            action.accept(element);
            return true;
        });
    }

    /** Returns whether the visitor took every element. */
    private static <T> boolean visit(JsonParser list, Class<T> type, Predicate<T> visitor) {
        ObjectReader reader = MAPPER.readerFor(type);
        boolean more = true;
        while (more && list.nextToken() != JsonToken.END_ARRAY) {
            more = visitor.test(reader.readValue(list));
        }
        return more;
    }

    private <T> T read(ReportSection section, Function<JsonParser, T> reader) {
        try (InputStream in = json.get();
                JsonParser parser = MAPPER.createParser(in)) {
            if (!section.moveTo(parser)) {
                throw new IllegalStateException("The plan has no section " + section.jsonName());
            }
            return reader.apply(parser);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
