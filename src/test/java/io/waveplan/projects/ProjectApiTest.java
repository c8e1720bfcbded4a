package io.waveplan.projects;

import static io.waveplan.testing.TestEstate.estate;
import static io.waveplan.testing.TestProject.ids;
import static io.waveplan.testing.TestProject.ok;
import static io.waveplan.testing.TestProject.texts;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.testing.Api;
import io.waveplan.testing.Api.Answer;
import io.waveplan.testing.ServiceTest;
import io.waveplan.testing.TestEstate;
import io.waveplan.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;

/** A project as a whole: its fields, its catalog, its history, and the terms of every edit. */
class ProjectApiTest extends ServiceTest {
    @Autowired
    JdbcClient jdbc;

    static TestEstate chain() {
        return estate().table("t").view("v").needs("t").procedure("p").needs("v");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'code': 'A'}                                               | name
            {'name': 'n'}                                               | code
            {'name': 'n', 'code': 'lower'}                              | code
            {'name': 'n', 'code': 'A', 'target': 'db2'}                 | target
            {'name': 'n', 'code': 'A', 'cutoverDate': '31.12.2027'}     | cutoverDate
            {'name': 'n', 'code': 'A', 'cutoverDate': '2027-02-30'}     | cutoverDate
            {'name': 'n', 'code': 'A', 'scope': {'schemas': ['']}}      | scope
            {'name': 'n', 'code': 'A', 'state': 'completed'}            | state
            """)
    void aBadFieldIsNamed(String body, String field) {
        Answer answer = api.send(api.request("POST", "/projects", body.replace('\'', '"')));

        assertThat(answer.status()).isEqualTo(400);
        assertThat(answer.text("field")).isEqualTo(field);
    }

    @Test
    void aCodeIsUniqueAndAPatchChangesOnlyWhatItNames() {
        TestProject project = TestProject.create(api);
        TestProject other = TestProject.create(api);
        String twin = "{\"name\": \"n\", \"code\": \"" + project.code() + "\"}";

        assertThat(api.send(api.request("POST", "/projects", twin)).outcome()).isEqualTo("409 code-taken");
        assertThat(other.send("PATCH", "", twin).outcome()).isEqualTo("409 code-taken");
        assertThat(project.send("PATCH", "", "[1]").status()).isEqualTo(400);
        JsonNode late =
                ok(project.send("PATCH", "", "{'cutoverDate': '2020-01-01', 'source': null, 'name': 'a\\u0000b'}"));
        assertThat(late.get("overdue").asBoolean()).isTrue();
        assertThat(late.get("source").isNull()).isTrue();
        assertThat(late.get("target").asString()).isEqualTo("snowflake");
        assertThat(api.get("/projects?state=active&limit=1000")
                        .json()
                        .get("items")
                        .findValuesAsString("code"))
                .contains(project.code());
        assertThat(api.get("/projects?state=completed").json().get("items").findValuesAsString("code"))
                .doesNotContain(project.code());
        assertThat(api.get(api.get("/projects?limit=1").text("next")).json().get("items"))
                .hasSize(1);
    }

    @Test
    void aStaleEtagIsRefusedAndADryRunChangesNothing() {
        TestProject project = TestProject.create(api);
        String stale = project.etag();
        project.load(chain());
        project.generate("");
        project.approveAndStart(1);
        project.addWave("Spare");
        project.approve(2);
        String fresh = project.etag();
        List<Object> before =
                List.of(project.get(""), project.get("/waves"), project.get("/objects"), project.get("/history"));
        String[][] edits = {
            {"PATCH", "", "{'name': 'Other'}"},
            {"PUT", "/catalog", "{'projectPath': 'retail'}"},
            {"POST", "/waves/generate", "{'confirm': true}"},
            {"POST", "/waves", "{'name': 'More'}"},
            {"PATCH", "/waves/3", "{'owner': 'sales'}"},
            {"DELETE", "/waves/3", ""},
            {"POST", "/waves/3/approve", ""},
            {"POST", "/waves/2/withdraw", ""},
            {"POST", "/moves", "{'ids': ['p'], 'toWave': 4}"},
            {"POST", "/transitions", "{'status': 'begin', 'ids': ['t']}"}
        };

        for (String[] edit : edits) {
            assertThat(api.send(project.request(edit[0], edit[1], edit[2]).header("If-Match", stale))
                            .outcome())
                    .isEqualTo("412 stale-etag");
            assertThat(project.send(edit[0], edit[1] + "?dryrun=true", edit[2]).outcome())
                    .isEqualTo("400 unknown-option");
            Answer dry = api.send(
                    project.request(edit[0], edit[1] + "?dryRun=true", edit[2]).header("If-Match", fresh));
            ok(dry);
            assertThat(dry.header("ETag")).isEqualTo(fresh);
        }
        ok(project.send("DELETE", "?confirm=true&dryRun=true", ""));

        assertThat(List.of(project.get(""), project.get("/waves"), project.get("/objects"), project.get("/history")))
                .isEqualTo(before);
    }

    @Test
    void theScopeExcludesWhatLiesOutside() {
        TestProject project = TestProject.of(
                api,
                estate().unit("database", "dw")
                        .unit("schema", "sales")
                        .unit("schema", "hr")
                        .table("dw.sales.t")
                        .table("dw.hr.u")
                        .view("dw.sales.v")
                        .needs("dw.hr.u")
                        .helper("public.udf"));

        JsonNode narrowed = ok(project.send("PATCH", "", "{'scope': {'schemas': ['SALES']}}"));

        assertThat(narrowed.at("/progress/objects").asInt()).isEqualTo(5);
        assertThat(project.stateOf("hr")).isEqualTo("excluded");
        assertThat(project.object("dw.sales.v").get("blockedBy").findValuesAsString("reason"))
                .contains("excluded");
    }

    @Test
    void aReloadKeepsWavesClaimsAndProgressEvenOfWhatIsGoneForAWhile() {
        TestProject project = TestProject.generated(api, chain().table("u"));
        project.approveAndStart(1);
        ok(project.transition("begin", "t"));
        ok(project.complete("convert", "t"));
        JsonNode frozen = project.wave(1).get("objects");

        JsonNode report = project.load(estate().table("a")
                .table("u")
                .view("v")
                .needs("t")
                .procedure("p")
                .needs("v"));

        assertThat(ids(report.get("added"))).containsExactly("a");
        assertThat(ids(report.get("removed"))).containsExactly("t");
        assertThat(texts(report.get("affectedWaves"))).containsExactly("1");
        assertThat(project.wave(1).get("objects")).isEqualTo(frozen);
        assertThat(ids(project.wave(1).get("gone"))).containsExactly("t");
        assertThat(project.object("v").at("/blockedBy/0/reason").asString()).isEqualTo("missing");

        project.load(estate().table("nothing.else"));
        project.load(chain().table("u"));

        assertThat(project.waves()).containsExactly("1: t u", "2: v", "3: p");
        assertThat(project.object("t").get("task").asString()).isEqualTo("deploy");
        assertThat(project.object("t").get("owner").asString()).isEqualTo("local");
    }

    @Test
    void aNeedThatAReloadAddsToAFrozenWaveBlocksTheObjectAndNotTheWave() {
        TestProject project = TestProject.generated(api, chain().table("u"));
        project.approveAndStart(1);
        project.finish("t");

        JsonNode report = project.load(chain().table("u").needs("p"));

        assertThat(report.at("/breaks/0/detail").asString()).isEqualTo("u needs p, which is in a later wave (wave 3).");
        assertThat(project.wave(1).get("dependsOn")).isEmpty();
        assertThat(project.stateOf("u")).isEqualTo("blocked");
        ok(project.transition("skip", "u"));
        assertThat(project.stateOf(1)).isEqualTo("done");
        project.approveAndStart(2);
    }

    @Test
    void anApprovedWaveThatAReloadBreaksSaysSoAndDoesNotStart() {
        TestProject project = TestProject.generated(api, chain());
        project.approve(1);

        project.load(estate().table("t").needs("f").function("f"));

        assertThat(project.wave(1).at("/warnings/0").asString()).contains("t needs f, which is in no wave");
        assertThat(project.post("/waves/1/start").outcome()).isEqualTo("409 order-broken");
    }

    @Test
    void aBadInputLeavesTheCatalogAsItWasAndNoLoadLeavesAnythingBehind() {
        TestProject project = TestProject.of(api, chain());
        project.load(chain().table("u"));
        String etag = project.etag();

        assertThat(project.upload(
                                "",
                                new Api.Form()
                                        .file(
                                                "estate.jsonl",
                                                "{\"id\": \"a\", \"kind\": \"databaseObject\"}\n{".getBytes(UTF_8)))
                        .outcome())
                .isEqualTo("422 malformed-file");
        assertThat(project.upload("", chain().form().field("maxSize", "3")).outcome())
                .isEqualTo("400 unknown-option");
        assertThat(project.send("PUT", "/catalog", "{'projectPath': '..'}").outcome())
                .isEqualTo("400 path-outside-roots");
        assertThat(project.send("PUT", "/catalog", "{'connection': 'none'}").outcome())
                .isEqualTo("400 connection-not-found");
        assertThat(project.send("PUT", "/catalog", "{}").outcome()).isEqualTo("400 missing-input");

        assertThat(project.etag()).isEqualTo(etag);
        assertThat(jdbc.sql(
                                "select count(*) from project_catalogs join projects on projects.id = project_id where code = ?")
                        .param(project.code())
                        .query(Integer.class)
                        .single())
                .isOne();
    }

    @Test
    void aCatalogCanComeFromARun() {
        String run = api.sendAndWait(api.post(chain().form())).text("id");
        TestProject project = TestProject.create(api);

        JsonNode report = ok(project.send("PUT", "/catalog", "{'estateOf': '" + run + "'}"));

        assertThat(report.get("addedCount").asInt()).isEqualTo(3);
        assertThat(report.at("/catalog/warnings/0").asString()).contains("Load the registry itself");
        assertThat(project.send("PUT", "/catalog", "{'estateOf': 'none'}").status())
                .isEqualTo(404);
    }

    @Test
    void aCatalogKeepsSourceAndConvertedSql() throws IOException {
        Path folder = Files.createTempDirectory(ROOT, "scai");
        JsonNode entry = estate().table("t")
                .with("{'files': {'source': {'path': 'source/t.sql'}, 'converted': {'path': 'snowflake/t.sql'}}}")
                .entries()
                .get(0);
        Files.writeString(Files.createDirectory(folder.resolve("registry")).resolve("t.json"), entry.toString());
        Files.writeString(Files.createDirectory(folder.resolve("source")).resolve("t.sql"), "create table t (ü bit)");
        Files.writeString(
                Files.createDirectory(folder.resolve("snowflake")).resolve("t.sql"), "create table t (ü boolean)");
        TestProject project = TestProject.create(api);

        project.load(folder);

        assertThat(project.object("t").get("sourceSql").asString()).isEqualTo("create table t (ü bit)");
        assertThat(project.object("t").get("convertedSql").asString()).isEqualTo("create table t (ü boolean)");
        assertThat(project.addWave("One", "t").at("/impact/characters").asInt()).isEqualTo(22);
    }

    @Test
    void theHistoryHasEveryChangeAndNoRefusal() {
        TestProject project = TestProject.generated(api, chain().table("T"));
        ok(project.as("ann").transition("begin", "t"));
        ok(project.as("bob").transition("begin", "T"));
        assertThat(project.as("bob").transition("begin", "t").status()).isEqualTo(409);
        project.approve(1);

        assertThat(project.all("/history?limit=2").stream()
                        .map(line -> line.get("action").asString()))
                .containsExactly("approve", "begin", "begin", "generate", "loadCatalog", "createProject");
        assertThat(project.get("/history?object=t").findValuesAsString("actor")).containsExactly("ann (local)");
        assertThat(project.get("/history?wave=1").get("total").asInt()).isEqualTo(4);
    }

    @Test
    void deletingNeedsConfirmingAndItsEtagsDoNotFitASuccessor() {
        TestProject project = TestProject.create(api);
        String etag = project.etag();
        project.load(chain());
        project.generate("");

        assertThat(project.send("DELETE", "", "").outcome()).isEqualTo("409 confirm-required");
        assertThat(project.send("DELETE", "?confirm=true", "").status()).isEqualTo(204);
        assertThat(project.send("GET", "/waves", "").outcome()).isEqualTo("404 project-not-found");
        ok(api.send(api.request("POST", "/projects", "{\"name\": \"n\", \"code\": \"" + project.code() + "\"}")));
        assertThat(project.waves()).isEmpty();
        assertThat(project.get("/objects/next").get("total").asInt()).isZero();
        assertThat(project.post("/waves/generate").outcome()).isEqualTo("409 no-catalog");
        assertThat(api.send(project.request("PATCH", "", "{'name': 'm'}").header("If-Match", etag))
                        .status())
                .isEqualTo(412);
    }

    @Test
    void theHistoryOfAWaveHasAllThatTouchedItAndALongLineIsCounted() {
        TestProject project = TestProject.generated(api, chain().many(800, "table", "many"));
        int first = project.object("v").get("wave").asInt();
        ok(project.move("v", first + 1, true));
        ok(project.post("/transitions", "{'status': 'begin', 'where': 'inScope'}"));

        assertThat(project.get("/history?wave=" + first).get("items").findValuesAsString("action"))
                .containsExactly("move", "generate");
        JsonNode claims = project.get("/history?wave=1").at("/items/0");
        assertThat(claims.get("objectCount").asInt()).isEqualTo(803);
        assertThat(claims.get("objects")).hasSize(100);
    }

    @Test
    void openApiNamesTheRegisteredVendors() {
        JsonNode schemas = api.get("/v3/api-docs").json().at("/components/schemas");

        assertThat(schemas.at("/ProjectRequest/properties/target/description").asString())
                .startsWith("One of `snowflake`, `bigquery`, `cloudera` or `hive` or `impala`, `postgresql`");
        assertThat(schemas.at("/Connection/properties/dialect/description").asString())
                .contains("`sqlserver`, `oracle`, `teradata`");
    }

    @Test
    void openApiHasEveryCallAndTheFieldsThatAreSent() {
        JsonNode docs = api.get("/v3/api-docs").json();
        TestProject project = TestProject.generated(api, chain());

        docs.get("paths")
                .forEachEntry((path, calls) -> calls.forEach(call -> {
                    if (path.startsWith("/projects/")) {
                        assertThat(call.has("summary")).as(path).isTrue();
                        assertThat(call.get("parameters").findValuesAsString("name"))
                                .as(path)
                                .contains("code")
                                .doesNotHaveDuplicates();
                    }
                }));
        assertThat(docs.at("/paths/~1projects~1{code}~1moves/post/parameters").findValuesAsString("name"))
                .contains("If-Match", "dryRun");
        assertThat(docs.at("/paths/~1projects~1{code}~1moves/post/responses").toString())
                .contains("schemas/Impact", "schemas/Refusal");
        assertThat(docs.at("/paths/~1projects~1{code}~1catalog/put/requestBody/content")
                        .propertyNames())
                .containsExactlyInAnyOrder("application/json", "multipart/form-data");
        assertThat(docs.at("/components/schemas/ProjectWave/properties").propertyNames())
                .containsAll(project.wave(1).propertyNames());
        assertThat(docs.at("/components/schemas/ObjectDetail/properties").propertyNames())
                .containsAll(project.object("t").propertyNames());
        assertThat(texts(docs.at("/components/schemas/ProjectObject/properties/state/enum")))
                .contains("heldUp");
    }
}
