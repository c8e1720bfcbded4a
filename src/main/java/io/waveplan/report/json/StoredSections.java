package io.waveplan.report.json;

import static io.waveplan.report.json.ReportSection.componentHolding;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.waveplan.report.sections.PlanReport;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Optional;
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
final class StoredSections extends PlanSections {
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .disable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            // A plan that an earlier version stored lacks the newer fields.
            .disable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .build();

    private final IOSupplier<InputStream> json;

    StoredSections(IOSupplier<InputStream> json) {
        this.json = json;
    }

    @Override
    public <T extends Record> T get(Class<T> section) {
        List<RecordComponent> path = List.of(componentHolding(section, PlanReport.class));
        return read(path, parser -> parser.readValueAs(section)).orElseThrow(() -> missing(path));
    }

    @Override
    public <T extends Record> @Nullable T find(Class<T> section, int maxRows) {
        return read(List.of(componentHolding(section, PlanReport.class)), parser -> abridged(parser, maxRows))
                .map(tree -> MAPPER.treeToValue(tree, section))
                .orElse(null);
    }

    @Override
    <T> void visitList(List<RecordComponent> path, Class<T> row, Predicate<T> visitor) {
        if (read(path, parser -> visitRows(parser, row, visitor)).isEmpty()) {
            throw missing(path);
        }
    }

    /** Reads an object, and keeps only the first rows of its lists. */
    private static JsonNode abridged(JsonParser parser, int maxRows) {
        ObjectNode object = MAPPER.createObjectNode();
        for (String field = parser.nextName(); field != null; field = parser.nextName()) {
            if (parser.nextToken() == JsonToken.START_ARRAY) {
                ArrayNode list = object.putArray(field);
                visitRows(parser, JsonNode.class, row -> {
                    if (list.size() < maxRows) {
                        list.add(row);
                    }
                    return true;
                });
            } else {
                object.set(field, MAPPER.readTree(parser));
            }
        }
        return object;
    }

    /** Returns whether the visitor took every row. */
    @CanIgnoreReturnValue
    private static <T> boolean visitRows(JsonParser list, Class<T> type, Predicate<T> visitor) {
        ObjectReader reader = MAPPER.readerFor(type);
        boolean more = true;
        while (more && list.nextToken() != JsonToken.END_ARRAY) {
            more = visitor.test(reader.readValue(list));
        }
        return more;
    }

    /** Empty if the value is absent or null. */
    private <T> Optional<T> read(List<RecordComponent> path, Function<JsonParser, T> reader) {
        try (InputStream in = json.get();
                JsonParser parser = MAPPER.createParser(in)) {
            return ReportSection.moveTo(parser, path) && !parser.hasToken(JsonToken.VALUE_NULL)
                    ? Optional.of(reader.apply(parser))
                    : Optional.empty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static IllegalStateException missing(List<RecordComponent> path) {
        return new IllegalStateException(
                "The plan has no section " + path.get(0).getName());
    }
}
