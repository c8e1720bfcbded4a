package io.waveplan.intake;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waveplan.estate.InvalidInputException;
import io.waveplan.intake.input.Input;
import io.waveplan.testing.Mutations;
import io.waveplan.testing.Packed;
import io.waveplan.testing.Plans;
import io.waveplan.testing.Sheets;
import io.waveplan.testing.Shop;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.function.Uncheck;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Damages a small input of each format at random. Each result must be a plan or a named problem. */
class FuzzTest {
    private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 200);
    private static final String OBJECTS = "schema,name,type,rows,size\ns,t,table,10,2 GB\ns,\"v\",view,,\n";
    private static final String NEEDS = "schema,name,referenced_schema,referenced_name\ns,v,s,t\ns,v,x,gone\n";
    private static final String UNITS = """
            FileName,Category,CodeUnit,CodeUnitId,CodeUnitName,ConversionStatus
            a.sql,TABLE,CREATE TABLE,[d].[s].[t],t,Success
            a.sql,FUNCTION,CREATE FUNCTION,[d].[s].[f](int),f,Partial
            """;
    private static final String REFERENCES = """
            FileName,Caller_CodeUnit,Caller_CodeUnit_FullName,Referenced_Element_Type,Referenced_Element_FullName,Relation_Type
            a.sql,CREATE FUNCTION,[d].[s].[f](int),CREATE TABLE,[d].[s].[t],SELECT - FROM
            """;
    private static final String MANIFEST = """
            {"metadata": {"dbt_schema_version": "dbt/manifest/v12.json"},
             "nodes": {"model.p.a": {"resource_type": "model", "schema": "s", "name": "a",
                "config": {"materialized": "ephemeral"}, "depends_on": {"nodes": ["source.p.c"]}},
              "model.p.b": {"resource_type": "model", "name": "b", "depends_on": {"nodes": ["model.p.a"]}}},
             "sources": {"source.p.c": {"resource_type": "source", "identifier": "c"}}}
            """;

    static Stream<Named<Packed>> samples() throws IOException {
        Packed registry = Packed.registry("registry/", Shop.shop());
        return Stream.of(
                        registry,
                        new Packed().add("estate.jsonl", Shop.shop().jsonLines()),
                        new Packed().add("objects.csv", OBJECTS).add("dependencies.csv", NEEDS),
                        new Packed().add("TopLevelCodeUnits.NA.csv", UNITS).add("ObjectReferences.NA.csv", REFERENCES),
                        new Packed().add("manifest.json", MANIFEST),
                        new Packed().add("estate.xlsx", workbook()),
                        new Packed().add("project.zip", registry.zip()),
                        new Packed().add("project.tar", registry.tar()),
                        new Packed().add("project.tgz", Packed.gzip(registry.tar())))
                .map(sample -> Named.of(sample.files().keySet().iterator().next(), sample));
    }

    @ParameterizedTest
    @MethodSource("samples")
    void aDamagedFileGivesAPlanOrAProblem(Packed sample) {
        fuzz(sample, files -> handler -> {
            for (Map.Entry<String, byte[]> file : files.files().entrySet()) {
                Plans.upload(file.getKey(), file.getValue()).forEachFile(handler);
            }
        });
    }

    /** Packed again after the damage, so that no checksum stops it short of the parser. */
    @Test
    void aWorkbookWithADamagedPartGivesAPlanOrAProblem() throws IOException {
        Packed parts = new Packed();
        try (var zip = org.apache.commons.compress.archivers.zip.ZipFile.builder()
                .setByteArray(workbook())
                .get()) {
            for (var part : Collections.list(zip.getEntries())) {
                parts.add(part.getName(), zip.getInputStream(part).readAllBytes());
            }
        }
        fuzz(parts, files -> Plans.upload("estate.xlsx", Uncheck.get(files::zip)));
    }

    @Test
    void halfACharacterIsRefusedAndAWholeOneIsNot() {
        Function<String, Input> typed = type -> Plans.upload(
                "a.jsonl", ("{\"id\": \"a\", \"source\": {\"objectType\": \"" + type + "\"}}").getBytes(UTF_8));

        assertThatThrownBy(() -> Plans.of(typed.apply("\\ud83d"))).hasMessageContaining("half of a character");
        assertThat(Plans.of(typed.apply("\\ud83d\\ude00")).get("objects")).hasSize(1);
    }

    private static void fuzz(Packed sample, Function<Packed, Input> inputOf) {
        assertThat(Plans.of(inputOf.apply(sample)).get("objects")).isNotEmpty();
        List<String> names = List.copyOf(sample.files().keySet());
        int refused = 0;
        for (int seed = 0; seed < ROUNDS; seed++) {
            Mutations mutations = new Mutations(seed);
            String name = mutations.oneOf(names);
            Packed damaged = new Packed();
            sample.files().forEach(damaged::add);
            damaged.add(name, mutations.of(sample.files().get(name)));
            try {
                Plans.of(inputOf.apply(damaged));
            } catch (InvalidInputException e) {
                refused++;
            } catch (RuntimeException e) {
                throw new AssertionError("Seed " + seed + ", in " + name, e);
            }
        }
        assertThat(refused).isPositive();
    }

    private static byte[] workbook() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (var book = new org.apache.poi.xssf.usermodel.XSSFWorkbook()) {
            for (String table : List.of(OBJECTS, NEEDS)) {
                var sheet = book.createSheet();
                for (List<String> cells : Sheets.csv(table.getBytes(UTF_8))) {
                    var row = sheet.createRow(sheet.getPhysicalNumberOfRows());
                    cells.forEach(cell ->
                            row.createCell(row.getPhysicalNumberOfCells()).setCellValue(cell));
                }
            }
            book.getProperties().getCoreProperties().setCreated("2020-01-01T00:00:00Z");
            book.write(bytes);
        } catch (org.apache.poi.openxml4j.exceptions.InvalidFormatException e) {
            throw new IOException(e);
        }
        return bytes.toByteArray();
    }
}
