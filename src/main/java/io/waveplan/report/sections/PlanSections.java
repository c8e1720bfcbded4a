package io.waveplan.report.sections;

import static io.waveplan.report.sections.ReportSection.componentHolding;
import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.lang3.function.Failable;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Reads the sections of a plan, whether it was just made or is stored. A section is named by its record, as in {@code
 * get(MissingUnits.class)}, and a list by the record of its rows, as in {@code forEach(Partition.class, ...)}.
 */
public abstract sealed class PlanSections {

    public static PlanSections of(PlanReport report) {
        return new InMemorySections(report);
    }

    /** The sections of a written report, which is opened anew for each. */
    public static PlanSections stored(IOSupplier<InputStream> json) {
        return new StoredSections(json);
    }

    /** A section that every plan has. */
    public abstract <T extends Record> T get(Class<T> section);

    /** A section that may be null, or newer than the plan. Its lists may stop after the given number of rows. */
    public abstract <T extends Record> @Nullable T find(Class<T> section, int maxRows);

    public PlanMetadata metadata() {
        return get(PlanMetadata.class);
    }

    public PlanStatistics statistics() {
        return get(PlanStatistics.class);
    }

    /** A section that is a list short enough to hold in memory. */
    public <T extends Record> List<T> list(Class<T> row) {
        List<T> rows = new ArrayList<>();
        forEach(row, rows::add);
        return rows;
    }

    /** Passes on the rows of a section that is a list, for as long as the visitor returns true. */
    public <T extends Record> void visit(Class<T> row, Predicate<T> visitor) {
        visitList(List.of(componentHolding(row, PlanReport.class)), row, visitor);
    }

    public <T extends Record> void forEach(Class<T> row, Consumer<T> action) {
        visit(row, always(action));
    }

    /** Passes on the rows of a list inside a section. */
    public <T> void forEach(Class<? extends Record> section, Class<T> row, Consumer<T> action) {
        visitList(
                List.of(componentHolding(section, PlanReport.class), componentHolding(row, section)),
                row,
                always(action));
    }

    /** The path leads from the report to the list. */
    abstract <T> void visitList(List<RecordComponent> path, Class<T> row, Predicate<T> visitor);

    private static <T> Predicate<T> always(Consumer<T> action) {
        return row -> {
            action.accept(row);
            return true;
        };
    }

    private static final class InMemorySections extends PlanSections {
        private final PlanReport report;

        private InMemorySections(PlanReport report) {
            this.report = report;
        }

        @Override
        public <T extends Record> T get(Class<T> section) {
            return requireNonNull(find(section, Integer.MAX_VALUE));
        }

        @Override
        public <T extends Record> @Nullable T find(Class<T> section, int maxRows) {
            return section.cast(valueOf(componentHolding(section, PlanReport.class), report));
        }

        @Override
        <T> void visitList(List<RecordComponent> path, Class<T> row, Predicate<T> visitor) {
            Object value = report;
            for (RecordComponent component : path) {
                value = requireNonNull(valueOf(component, value));
            }
            for (Object element : (List<?>) value) {
                if (!visitor.test(row.cast(element))) {
                    return;
                }
            }
        }

        private static @Nullable Object valueOf(RecordComponent component, Object owner) {
            return Failable.call(() -> component.getAccessor().invoke(owner));
        }
    }

    /** The sections of a written report. Reading one costs the bytes up to its end, and the short ones come first. */
    private static final class StoredSections extends PlanSections {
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
}
