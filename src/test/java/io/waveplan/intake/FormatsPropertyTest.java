package io.waveplan.intake;

import static io.waveplan.testing.Inputs.files;
import static io.waveplan.testing.Inputs.found;
import static io.waveplan.testing.Inputs.given;
import static io.waveplan.testing.Inputs.workbook;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.intake.input.Input;
import io.waveplan.testing.Packed;
import io.waveplan.testing.Plans;
import io.waveplan.testing.TestEstate;
import java.io.IOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** One random estate, written in each format with its rows shuffled and its references respelled, gives one plan. */
class FormatsPropertyTest {
    private static final List<String> SCHEMAS = List.of("dbo", "sales", "größe");

    private record Thing(String schema, String name, String type) {
        String id() {
            return "d." + schema + "." + name;
        }

        String dbtId() {
            return "model." + schema + "." + name;
        }
    }

    private record Edge(Thing from, Thing to) {}

    private final List<Thing> things = new ArrayList<>();
    private final List<Edge> edges = new ArrayList<>();
    private final Random random = new Random();

    static IntStream seeds() {
        return IntStream.range(0, 25);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyFormatGivesTheRegistrysPlan(int seed) throws IOException {
        generate(seed);
        String objects = rows(
                "database,schema,name,type",
                things,
                thing -> "d,%s,%s,%s".formatted(thing.schema, thing.name, thing.type));
        String needs = rows("name,referenced_name", edges, edge -> edge.from.id() + "," + respelled(edge));
        Map<String, Input> formats = new TreeMap<>(Map.of(
                "tables", given(files("objects.csv", objects, "dependencies.csv", needs)),
                "workbook", Plans.upload("e.xlsx", workbook("A", needs, "B", objects)),
                "catalog", given(files("export.csv", catalog())),
                "reports", found(reports()),
                "manifest", found(files("manifest.json", manifest()))));
        List<Object> expected = outline(Plans.of(registry()));

        formats.forEach((format, input) -> {
            JsonNode plan = Plans.of(input);
            JsonNode source = plan.at("/metadata/input");

            assertThat(outline(plan)).as(format).isEqualTo(expected);
            assertThat(source.get("rowsRead").asLong())
                    .isPositive()
                    .isEqualTo(source.get("rowsUsed").asLong()
                            + source.get("rowsReported").asLong());
            assertThat(plan.at("/metadata/warnings")).as(format).isEmpty();
        });
    }

    /** Names repeat across schemas, and a few needs point backward, which makes cycles. */
    private void generate(int seed) {
        random.setSeed(seed);
        int size = 2 + random.nextInt(200);
        for (int number = 0; number < size; number++) {
            things.add(new Thing(
                    SCHEMAS.get(number % SCHEMAS.size()),
                    "Obj_" + number / SCHEMAS.size(),
                    random.nextBoolean() ? "table" : "view"));
        }
        for (int count = 0; count < size * 2; count++) {
            int from = random.nextInt(size);
            edges.add(
                    new Edge(things.get(from), things.get(random.nextInt(random.nextInt(20) == 0 ? size : from + 1))));
        }
    }

    private String respelled(Edge edge) {
        List<String> parts = List.of("d", edge.to.schema, edge.to.name);
        int skipped = random.nextInt(edge.from.schema.equals(edge.to.schema) ? 3 : 2);
        return parts.stream()
                .skip(skipped)
                .map(part -> random.nextBoolean() ? part : part.toLowerCase(Locale.ROOT))
                .map(part -> random.nextBoolean() ? part : Normalizer.normalize(part, Normalizer.Form.NFD))
                .map(part -> random.nextBoolean() ? part : "[" + part + "]")
                .collect(Collectors.joining("."));
    }

    private Input registry() {
        TestEstate estate = TestEstate.estate();
        things.forEach(thing -> estate.unit(thing.type, thing.id()).needs(needsOf(thing, Thing::id)));
        return estate.input();
    }

    /** An object that needs nothing has a row without a target, as an outer join gives. */
    private String catalog() {
        Function<Thing, String> cells =
                thing -> "d,%s,%s,%s".formatted(thing.schema, thing.name, thing.type.toUpperCase(Locale.ROOT));
        String header = Stream.of("REFERENCING_", "REFERENCED_")
                .flatMap(end -> Stream.of("DATABASE", "SCHEMA", "OBJECT_NAME", "OBJECT_DOMAIN")
                        .map(end::concat))
                .collect(Collectors.joining(","));
        return rows(header, edges, edge -> cells.apply(edge.from) + "," + cells.apply(edge.to))
                + rows("", things, thing -> cells.apply(thing) + ",NULL,NULL,NULL,NULL");
    }

    private Packed reports() {
        return files(
                "TopLevelCodeUnits.NA.csv",
                        rows("CodeUnit,CodeUnitId", things, thing -> "CREATE " + thing.type + "," + thing.id()),
                "ObjectReferences.NA.csv",
                        rows(
                                "Caller_CodeUnit_FullName,Referenced_Element_FullName",
                                edges,
                                edge -> edge.from.id() + "," + respelled(edge)));
    }

    private String manifest() {
        return DbtTest.manifest(
                7,
                shuffled(things)
                        .map(thing ->
                                DbtTest.node(thing.dbtId(), thing.schema, thing.type, needsOf(thing, Thing::dbtId)))
                        .toList(),
                List.of());
    }

    private String[] needsOf(Thing thing, Function<Thing, String> id) {
        return edges.stream()
                .filter(edge -> edge.from.equals(thing))
                .map(Edge::to)
                .map(id)
                .toArray(String[]::new);
    }

    private <T> String rows(String header, List<T> items, Function<T, String> row) {
        return shuffled(items).map(row).collect(Collectors.joining("\n", header + "\n", "\n"));
    }

    private <T> Stream<T> shuffled(List<T> items) {
        List<T> copy = new ArrayList<>(items);
        Collections.shuffle(copy, random);
        return copy.stream();
    }

    /** The waves by name, as ids differ with the format, and the graph's figures. */
    private static List<Object> outline(JsonNode plan) {
        List<List<String>> waves = plan.get("partitions")
                .valueStream()
                .map(wave -> Plans.strings(wave.get("deploymentOrder")).stream()
                        .map(id -> Plans.object(plan, id).get("name").asString())
                        .toList())
                .toList();
        return List.of(waves, plan.get("graphSummary"), plan.get("missingCodeUnits"));
    }
}
