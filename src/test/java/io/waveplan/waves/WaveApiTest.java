package io.waveplan.waves;

import static io.waveplan.testing.PlanAssert.assertThatPlan;
import static io.waveplan.testing.TestEstate.estate;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waveplan.planning.options.PlanOption;
import io.waveplan.testing.Api;
import io.waveplan.testing.Api.Answer;
import io.waveplan.testing.Api.Form;
import io.waveplan.testing.Packed;
import io.waveplan.testing.Plans;
import io.waveplan.testing.ServiceTest;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class WaveApiTest extends ServiceTest {
    private static final String SAMPLE = "{'projectPath': 'retail'}";

    @Autowired
    JdbcClient jdbc;

    @Test
    void aRunIsAcceptedAndThenGivesItsPlan() {
        Answer accepted = api.send(api.post(SAMPLE));

        assertThat(accepted.status()).isEqualTo(202);
        assertThat(accepted.text("status")).isEqualTo("queued");
        assertThat(accepted.header("Retry-After")).isEqualTo("1");
        assertThat(accepted.header("Location")).isEqualTo("/waves/" + accepted.text("id"));
        Answer plan = api.poll(accepted.header("Location"));
        assertThat(plan.status()).isEqualTo(200);
        assertThat(plan.text("id")).isEqualTo(accepted.text("id"));
        assertThat(Plans.content(plan.json())).isEqualTo(Plans.content(Plans.of(Plans.onDisk(Plans.SAMPLE))));
    }

    @Test
    void anUploadTakesOptionsAsFieldsAndAPatternKeepsItsComma() throws IOException {
        byte[] zip = Packed.registry(
                        "registry/", estate().function("f(a,b)").table("t").table("ü"))
                .zip();
        Form form = new Form().file("p.zip", zip).field("prioritize", "f(a,b)").field("prioritize", "Ü");

        Answer plan = api.sendAndWait(
                api.post(form.field("maxSize", "30").field("minSize", "").field("ordering", "level")));

        assertThat(plan.status()).isEqualTo(201);
        assertThatPlan(plan.json())
                .deploys("f(a,b)", "ü")
                .inWave(1)
                .has("/metadata/parameters/prioritizePatterns", "['f(a,b)', 'Ü']")
                .has("/metadata/parameters/minSize", "15")
                .has("/metadata/parameters/categoryWavesEnabled", "false");
    }

    @Test
    void aRegistryMayComeAsManyFilesWithOptionsAsJson() {
        Form form = new Form().field("options", "{\"minSize\": 1200, \"maxSize\": 1200}");
        Packed.registry("", estate().many(1200, "table", "t")).files().forEach(form::file);

        assertThatPlan(api.sendAndWait(api.post(form)).json()).hasWaveSizes(1200);
    }

    @Test
    void aLargeUploadIsDroppedOnceItsRunHasEnded() throws IOException {
        byte[] noise = new byte[3 << 20];
        new Random(1).nextBytes(noise);
        Form form = new Form()
                .file(
                        "p.zip",
                        Packed.registry("registry/", estate().table("t"))
                                .add("backup.bak", noise)
                                .zip());

        Answer plan = api.sendAndWait(api.post(form));

        assertThatPlan(plan.json()).deploysExactly("t");
        assertThat(blobsOf(plan.text("id"))).containsExactlyInAnyOrder("plan-1", "estate-1");
    }

    @Test
    void badInputIsA422ThatNamesTheFile() {
        Form form = new Form()
                .file("a.json", "{\"id\": \"a\"}".getBytes(UTF_8))
                .file("b.json", "{\n\"id\": ]".getBytes(UTF_8));

        Answer waited = api.sendAndWait(api.post(form));
        Answer fetched = api.get(waited.header("Location"));

        assertThat(List.of(waited.status(), fetched.status())).containsOnly(422);
        assertThat(fetched.header("Content-Type")).isEqualTo("application/problem+json");
        assertThat(Stream.of("code", "file", "line").map(fetched::text))
                .containsExactly("malformed-file", "b.json", "2");
        assertThat(blobsOf(waited.header("Location").replace("/waves/", ""))).isEmpty();
    }

    @Test
    void everySectionIsThatOfTheWholePlan() {
        Answer plan = api.sendAndWait(api.post(SAMPLE));
        String sections = plan.header("Location") + "/sections/";

        ((ObjectNode) plan.json())
                .without(List.of("schemaVersion", "id", "status"))
                .forEachEntry((name, value) ->
                        assertThat(api.get(sections + name).json()).as(name).isEqualTo(value));
        Map.of(
                        "graph_summary",
                        "graphSummary",
                        "sccs",
                        "cycles",
                        "excluded_edges",
                        "excludedEdges",
                        "top_dependencies",
                        "topDependencies",
                        "scc_priority_order",
                        "sccPriorityOrder")
                .forEach((guide, name) -> assertThat(api.get(sections + guide).json())
                        .isEqualTo(plan.json().get(name)));
        assertThat(api.get(sections + "nope").text("code")).isEqualTo("section-not-found");
    }

    @Test
    void runsAreListedNewestFirstInPages() {
        List<String> ids = Stream.generate(
                        () -> api.sendAndWait(api.post(SAMPLE)).text("id"))
                .limit(3)
                .toList();

        Answer firstPage = api.get("/waves?limit=2");

        assertThat(firstPage.json().get("items").findValuesAsString("id")).containsExactly(ids.get(2), ids.get(1));
        assertThat(firstPage.json().get("total").asInt()).isGreaterThanOrEqualTo(3);
        assertThat(api.get(firstPage.text("next")).json().at("/items/0/id").asString())
                .isEqualTo(ids.get(0));
        assertThat(api.get("/waves?limit=1000").json().get("next").isNull()).isTrue();
    }

    @Test
    void deletingARunAtAnyMomentLeavesNothing() {
        Form form = new Form()
                .file("a.jsonl", estate().many(30_000, "table", "t").jsonLines().getBytes(UTF_8));

        for (Answer run : List.of(api.sendAndWait(api.post(SAMPLE)), api.send(api.post(form)))) {
            assertThat(api.delete(run.header("Location")).status()).isEqualTo(204);
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> jdbc.sql("select 1 from scheduled_tasks where task_instance = ?")
                            .param(run.text("id"))
                            .query()
                            .listOfRows()
                            .isEmpty());
            assertThat(api.get(run.header("Location")).text("code")).isEqualTo("run-not-found");
            assertThat(api.delete(run.header("Location")).status()).isEqualTo(404);
            assertThat(blobsOf(run.text("id"))).isEmpty();
        }
    }

    @Test
    void openApiDescribesEveryFieldAndBothWaysToSend() {
        JsonNode document = api.get("/v3/api-docs").json();

        assertThat(document.at("/paths/~1waves/post/requestBody/content").propertyNames())
                .containsExactlyInAnyOrder("application/json", "multipart/form-data");
        assertThat(document.at("/components/schemas/PlannedObject/properties").propertyNames())
                .containsAll(api.sendAndWait(api.post(SAMPLE))
                        .json()
                        .at("/objects/0")
                        .propertyNames());
        document.at("/components/schemas")
                .forEachEntry((type, schema) -> schema.path("properties")
                        .forEachEntry(
                                (field, property) -> assertThat(property.has("description") || property.has("$ref"))
                                        .as("%s.%s", type, field)
                                        .isTrue()));
        assertThat(api.get("/swagger-ui/index.html").status()).isEqualTo(200);
    }

    @Test
    void theDocumentShowsTheOptionsThatEachRecordHas() {
        JsonNode schemas = api.get("/v3/api-docs").json().at("/components/schemas");
        List<String> options =
                PlanOption.IN_REQUESTS.stream().map(PlanOption::name).toList();

        for (String request : List.of("PlanRequest", "UploadForm", "GenerateRequest")) {
            assertThat(schemas.get(request).get("properties").propertyNames())
                    .as(request)
                    .containsAll(options)
                    .doesNotContain("options", "largeTableBytes");
        }
        assertThat(schemas.at("/PlanParameters/properties").propertyNames())
                .containsExactlyElementsOf(api.sendAndWait(api.post(new Api.Form()
                                .file("a.sql", "create table t (id int)".getBytes(StandardCharsets.UTF_8))
                                .field("dialect", "oracle")
                                .field("encoding", "windows-1252")))
                        .json()
                        .at("/metadata/parameters")
                        .propertyNames());
    }

    private List<String> blobsOf(String runId) {
        return jdbc.sql("select distinct name from run_chunks where run_id = ?")
                .param(runId)
                .query(String.class)
                .list();
    }
}
