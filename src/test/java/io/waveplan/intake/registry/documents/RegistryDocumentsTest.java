package io.waveplan.intake.registry.documents;

import static io.waveplan.testing.Inputs.files;
import static io.waveplan.testing.Plans.json;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waveplan.estate.Exclusion;
import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Unit;
import io.waveplan.intake.input.Input;
import io.waveplan.intake.input.InputLimits;
import io.waveplan.testing.Inputs;
import io.waveplan.testing.Packed;
import io.waveplan.testing.Plans;
import io.waveplan.testing.Reference;
import io.waveplan.testing.TestEstate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.node.ObjectNode;

class RegistryDocumentsTest {
    @TempDir
    Path folder;

    @Test
    void findsTheCodeOfAProjectHoweverItIsPacked() throws IOException {
        Packed project = new Packed()
                .add("p/snowflake/t.sql", "create table t ()")
                .add("p/.scai/registry/t.json", entry("t", "source\\\\all.sql", "./snowflake/t.sql"))
                .add("p/.scai/registry/u.json", entry("u", "source/all.sql", "snowflake/absent.sql"))
                .add("p/source/all.sql", "-- \u00e9".getBytes(UTF_16))
                .add("p/backup/old.json", entry("old", "", ""));

        for (Input input : List.of(
                Plans.onDisk(project.writeTo(folder)),
                Plans.onDisk(folder.resolve("p")),
                Inputs.found(project),
                Plans.upload("p.tgz", Packed.gzip(project.tar())),
                Inputs.found(new Packed().add("inner.zip", project.zip())))) {
            Kept kept = Kept.of(input);

            assertThat(kept.documents).containsOnlyKeys("t", "u");
            assertThat(kept.source).isEqualTo(Map.of("t", "-- \u00e9", "u", "-- \u00e9"));
            assertThat(kept.converted).isEqualTo(Map.of("t", "create table t ()"));
        }
    }

    @Test
    void bindsEachProjectsTokensWhereverItsBindingsCome() throws IOException {
        String sql = "use database <%Shop%>; create view ${Shop}.s.v as select * from <% Hr %>.s.t";
        Packed projects = new Packed()
                .add("p/v.sql", sql)
                .add("p/.scai/registry/p.json", entry("p", "v.sql", "v.sql"))
                .add(
                        "p/.scai/bindings/database-bindings.yaml",
                        "source: {Shop: Old}\nsnow: {Shop: P, Hr: H}".getBytes(UTF_16))
                .add("q/.scai/bindings/database-bindings.yaml", "snow: {Shop: Q, Hr: 'x; drop'}")
                .add("q/.scai/registry/q.json", entry("q", "", "v.sql"))
                .add("q/v.sql", sql);

        for (Input input : List.of(Plans.onDisk(projects.writeTo(folder)), Inputs.found(projects))) {
            Kept kept = Kept.of(input);

            assertThat(kept.source).isEqualTo(Map.of("p", sql));
            assertThat(kept.converted)
                    .isEqualTo(Map.of(
                            "p", "use database P; create view P.s.v as select * from H.s.t",
                            "q", "use database Q; create view Q.s.v as select * from <% Hr %>.s.t"));
            assertThat(kept.warnings)
                    .satisfiesExactly(
                            file -> assertThat(file).contains("q/.scai/bindings", "line 1 gives no database's name"),
                            token -> assertThat(token).contains("No database is bound to <% Hr %>"));
        }
    }

    @Test
    void aPathLeadsToNothingOutsideTheInput() throws IOException {
        Path outside = Files.writeString(folder.resolve("outside.sql"), "not part of the input");
        files("p/registry/t.json", entry("t", "../outside.sql", outside.toString()))
                .writeTo(folder);

        Kept kept = Kept.of(Plans.onDisk(folder.resolve("p")));

        assertThat(kept.source).isEmpty();
        assertThat(kept.converted).isEmpty();
    }

    @Test
    void choosesTheEntriesThatThePlanHas() throws IOException {
        String lines = TestEstate.estate().many(4000, "table", "t").jsonLines();
        for (Input input : List.of(
                Inputs.given(files("e.jsonl", lines, "again.jsonl", lines)),
                Inputs.given(files("e.json", "[" + entry("a", "", "") + ", {\"id\": 7}]")),
                Inputs.found(files(
                        "x/doubtful.json",
                        "{\"id\": \"d\"}",
                        "x/a.json",
                        entry("a", "", ""),
                        "y/other.json",
                        "{\"id\": \"o\"}")),
                Inputs.found(files("only.json", "{\"id\": \"d\"}")),
                Inputs.found(files("p/registry/a.json", entry("a", "", ""), "more/b.json", entry("b", "", ""))))) {
            assertThat(Kept.of(input).documents.keySet())
                    .isEqualTo(Inputs.read(input).estate().units().stream()
                            .map(Unit::id)
                            .collect(Collectors.toSet()));
        }
        assertThat(Kept.of(Inputs.found(files("objects.csv", "name,type\nt,table", "x.json", "{\"id\": \"d\"}")))
                        .documents)
                .isEmpty();
    }

    @Test
    void keepsSqlInACodePageAndNoneThatItWouldGarble() throws IOException {
        Kept kept = Kept.of(Inputs.found(
                files("registry/t.json", entry("t", "t.sql", ""), "registry/u.json", entry("u", "u.sql", ""))
                        .add("t.sql", "'société'".getBytes(ISO_8859_1))
                        .add("u.sql", new byte[] {'a', 0, 'b', 0})));

        assertThat(kept.source).isEqualTo(Map.of("t", "'société'"));
        assertThat(kept.warnings).singleElement().asString().contains("in.zip/u.sql", "UTF-8");
    }

    @Test
    void refusesAFilePastTheLimit() {
        Input input = Inputs.found(files("registry/t.json", entry("t", "t.sql", ""), "t.sql", "-".repeat(1001)));
        InputLimits limits = new InputLimits(
                1 << 20, 2, 10, 10, new InputLimits.EntryLimits(1000, 1000, 10), InputLimits.MemoryMeter.NONE);

        assertThatThrownBy(() -> RegistryDocuments.read(input, Inputs.read(input), limits, new Kept()))
                .hasMessageContainingAll("t.sql", "entry-size");
    }

    @Test
    void readsARealRegistryWhole() throws IOException {
        Path project = Reference.data("scai-redshift");

        Kept kept = Kept.of(Plans.onDisk(project));

        assertThat(kept.documents)
                .hasSize(37)
                .allSatisfy((id, document) -> assertThat(document)
                        .isEqualTo(Plans.JSON.readTree(project.resolve("registry/" + id + ".json"))));
        assertThat(kept.documents.values())
                .filteredOn(document -> RegistryStep.DEPLOY.statusIn(document) == StepStatus.COMPLETED)
                .hasSize(29);
    }

    @Test
    void givesAnotherUnitADocumentOfTheSameShape() {
        Unit view = Unit.of("v", Name.of("dw", "s", "V"), ObjectType.of("MATERIALIZED VIEW"));

        assertThat(RegistryDocuments.of(view.excluded(Exclusion.OUT_OF_SCOPE))).isEqualTo(json("""
                {'id': 'v', 'schemaVersion': 1, 'kind': 'databaseObject', 'inScope': false, 'isMissing': false,
                 'source': {'objectType': 'materializedView', 'database': 'dw', 'schema': 's', 'name': 'V', 'canonicalName': 'dw.s.V'},
                 'codeStatus': {'conversion': {'status': 'pending'}}}"""));
        assertThat(RegistryDocuments.of(view.withType(ObjectType.of("etl"))).toString())
                .contains("\"kind\":\"etl\"", "\"objectType\":\"other\"");
    }

    private static String entry(String id, String source, String converted) {
        return """
                {"id": "%s", "kind": "databaseObject", "source": {"objectType": "table", "name": "%s"},
                 "files": {"source": {"path": "%s"}, "converted": {"path": "%s"}}}""".formatted(id, id, source, converted);
    }

    private static final class Kept implements RegistryDocuments.DocumentHandler {
        final Map<String, ObjectNode> documents = new HashMap<>();
        final Map<String, String> source = new HashMap<>();
        final Map<String, String> converted = new HashMap<>();
        final List<String> warnings = new ArrayList<>();

        static Kept of(Input input) throws IOException {
            Kept kept = new Kept();
            kept.warnings.addAll(RegistryDocuments.read(input, Inputs.read(input), InputLimits.DEFAULT, kept));
            return kept;
        }

        @Override
        public void document(String id, byte[] json, DocumentSummary digest) {
            assertThat(documents.put(id, (ObjectNode) Plans.JSON.readTree(json)))
                    .isNull();
        }

        @Override
        public void sourceSql(List<String> ids, String sql) {
            ids.forEach(id -> source.put(id, sql));
        }

        @Override
        public void convertedSql(List<String> ids, String sql) {
            ids.forEach(id -> converted.put(id, sql));
        }
    }
}
