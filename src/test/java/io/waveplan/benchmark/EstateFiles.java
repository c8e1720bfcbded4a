package io.waveplan.benchmark;

import de.siegmar.fastcsv.writer.CsvWriter;
import io.waveplan.estate.Estate;
import io.waveplan.estate.Phase;
import io.waveplan.estate.Unit;
import io.waveplan.graph.ObjectGraph;
import io.waveplan.testing.Plans;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import tools.jackson.databind.node.ObjectNode;

/** Writes the planned objects of an estate, and their needs, in each input format. */
final class EstateFiles {
    private static final List<String> OBJECT_COLUMNS = List.of("schema", "name", "type");
    private static final List<String> NEED_COLUMNS =
            List.of("schema", "name", "referenced_schema", "referenced_name", "relation");

    private EstateFiles() {}

    static void project(Estate estate, Path folder) throws IOException {
        ObjectGraph graph = new ObjectGraph(estate);
        Path registry = Files.createDirectories(folder.resolve("registry"));
        for (int object = 0; object < graph.size(); object++) {
            Unit unit = graph.unit(object);
            ObjectNode entry = Plans.JSON
                    .createObjectNode()
                    .put("id", unit.id())
                    .put("kind", "databaseObject")
                    .put("inScope", true);
            for (String side : List.of("source", "target")) {
                entry.putObject(side)
                        .put("objectType", unit.type().category().toLowerCase(Locale.ROOT))
                        .put("database", unit.name().database())
                        .put("schema", unit.name().schema())
                        .put("name", unit.name().simple())
                        .put("canonicalName", unit.name().qualified());
            }
            entry.withObject("/files/source")
                    .put("path", "source/" + unit.name().simple() + ".sql");
            graph.needs()
                    .targets(object)
                    .forEach(needed -> entry.withArray("/dependencies/dependsOn")
                            .addObject()
                            .put("id", graph.unit(needed).id())
                            .putArray("relationTypes")
                            .add("SELECT - FROM"));
            IntStream.range(0, 8)
                    .forEach(column -> entry.withArray("/signature/columns")
                            .addObject()
                            .put("name", "column_" + column)
                            .put("type", "INT")
                            .put("nullable", true));
            Files.writeString(registry.resolve(unit.id() + ".json"), entry.toPrettyString());
        }
    }

    static void tables(Estate estate, Path folder) throws IOException {
        ObjectGraph graph = new ObjectGraph(estate);
        csv(folder.resolve("objects.csv"), OBJECT_COLUMNS, objects(graph).map(EstateFiles::objectRow));
        csv(folder.resolve("dependencies.csv"), NEED_COLUMNS, needs(graph, EstateFiles::needRow));
    }

    static void workbook(Estate estate, Path file) throws IOException {
        ObjectGraph graph = new ObjectGraph(estate);
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file));
                Workbook workbook = new Workbook(out, "Benchmark", null)) {
            sheet(
                    workbook.newWorksheet("objects"),
                    OBJECT_COLUMNS,
                    objects(graph).map(EstateFiles::objectRow));
            sheet(workbook.newWorksheet("dependencies"), NEED_COLUMNS, needs(graph, EstateFiles::needRow));
        }
    }

    /** Types that Snowflake's script would drop are written as procedures. */
    static void snowConvert(Estate estate, Path folder) throws IOException {
        ObjectGraph graph = new ObjectGraph(estate);
        Function<Unit, String> type = unit ->
                unit.type().phase() == Phase.ETL ? "PROCEDURE" : unit.ownPhase().name();
        csv(
                folder.resolve("TopLevelCodeUnits.NA.csv"),
                List.of("FileName", "Category", "CodeUnit", "CodeUnitId", "CodeUnitName", "ConversionStatus"),
                objects(graph)
                        .map(unit -> List.of(
                                "a.sql",
                                type.apply(unit),
                                "CREATE " + type.apply(unit),
                                fullName(unit),
                                unit.name().simple(),
                                "Success")));
        csv(
                folder.resolve("ObjectReferences.NA.csv"),
                List.of(
                        "FileName",
                        "Caller_CodeUnit",
                        "Caller_CodeUnit_FullName",
                        "Referenced_Element_Type",
                        "Referenced_Element_FullName",
                        "Relation_Type"),
                needs(
                        graph,
                        (user, needed) -> List.of(
                                "a.sql",
                                "CREATE " + type.apply(user),
                                fullName(user),
                                "CREATE " + type.apply(needed),
                                fullName(needed),
                                "SELECT - FROM")));
    }

    static void manifest(Estate estate, Path file) {
        ObjectGraph graph = new ObjectGraph(estate);
        ObjectNode manifest = Plans.JSON.createObjectNode();
        manifest.putObject("metadata").put("dbt_schema_version", "https://schemas.getdbt.com/dbt/manifest/v12.json");
        for (int object = 0; object < graph.size(); object++) {
            Unit unit = graph.unit(object);
            ObjectNode node = manifest.withObjectProperty("nodes").putObject("model.dw." + unit.id());
            node.put("unique_id", "model.dw." + unit.id()).put("resource_type", "model");
            node.put("database", "DW")
                    .put("schema", unit.name().schema())
                    .put("name", unit.name().simple());
            node.put("raw_code", "select a, b, c from somewhere where a > 0\n".repeat(5));
            node.putObject("config").put("materialized", unit.type().isTable() ? "table" : "view");
            graph.needs()
                    .targets(object)
                    .forEach(needed -> node.withArray("/depends_on/nodes")
                            .add("model.dw." + graph.unit(needed).id()));
        }
        Plans.JSON.writeValue(file, manifest);
    }

    private static Stream<Unit> objects(ObjectGraph graph) {
        return IntStream.range(0, graph.size()).mapToObj(graph::unit);
    }

    private static Stream<List<String>> needs(ObjectGraph graph, BiFunction<Unit, Unit, List<String>> row) {
        return IntStream.range(0, graph.size())
                .boxed()
                .flatMap(object -> graph.needs()
                        .targets(object)
                        .mapToObj(needed -> row.apply(graph.unit(object), graph.unit(needed))));
    }

    private static List<String> objectRow(Unit unit) {
        return List.of(unit.name().schema(), plainName(unit), unit.type().category());
    }

    private static List<String> needRow(Unit user, Unit needed) {
        return List.of(user.name().schema(), plainName(user), needed.name().schema(), plainName(needed), "SELECT");
    }

    private static String plainName(Unit unit) {
        return unit.name().simple().replace('/', '_').replace('.', '_');
    }

    private static String fullName(Unit unit) {
        return "[DW].[" + StringUtils.defaultIfEmpty(unit.name().schema(), "dbo") + "].[" + plainName(unit) + "]";
    }

    private static void csv(Path file, List<String> header, Stream<List<String>> rows) throws IOException {
        Files.createDirectories(file.getParent());
        try (CsvWriter csv = CsvWriter.builder().build(file)) {
            Stream.concat(Stream.of(header), rows).forEach(csv::writeRecord);
        }
    }

    private static void sheet(Worksheet sheet, List<String> header, Stream<List<String>> rows) throws IOException {
        AtomicInteger line = new AtomicInteger();
        Stream.concat(Stream.of(header), rows).forEach(row -> {
            int number = line.getAndIncrement();
            IntStream.range(0, row.size()).forEach(column -> sheet.value(number, column, row.get(column)));
        });
        sheet.finish();
    }
}
