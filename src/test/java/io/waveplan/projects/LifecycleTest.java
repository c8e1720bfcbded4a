package io.waveplan.projects;

import static io.waveplan.projects.ProjectApiTest.chain;
import static io.waveplan.testing.TestEstate.estate;
import static io.waveplan.testing.TestProject.ids;
import static io.waveplan.testing.TestProject.ok;
import static io.waveplan.testing.TestProject.texts;
import static io.waveplan.testing.TestProject.where;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.testing.Api;
import io.waveplan.testing.Api.Answer;
import io.waveplan.testing.ServiceTest;
import io.waveplan.testing.TestEstate;
import io.waveplan.testing.TestProject;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LifecycleTest extends ServiceTest {
    @Test
    void anObjectGoesAlongItsRouteAndNextFollowsWhatIsDeployed() {
        TestProject project = TestProject.generated(api, chain());
        assertThat(project.next()).containsExactly("t");
        assertThat(project.complete("deploy", "t").text("detail")).startsWith("t is at the task convert");
        ok(project.complete("convert", "t", "v", "p"));
        assertThat(project.complete("deploy", "v").outcome()).isEqualTo("409 blocked");

        ok(project.complete("deploy", "t"));
        assertThat(project.next()).containsExactly("t", "v");
        ok(project.complete("deploy", "p", "v"));
        ok(project.complete("migrateData", "t"));
        ok(project.complete("validateData", "t"));

        assertThat(project.transition("begin", "t").outcome()).isEqualTo("409 object-finished");
        assertThat(project.get("").at("/progress/tablesMigrated").asInt()).isOne();
    }

    @Test
    void aClaimIsOnePersonsAndATransitionIsForAllOrNone() {
        TestProject project = TestProject.generated(api, chain().table("u"));
        TestProject ann = project.as("ann");
        TestProject bob = project.as("bob");
        ok(ann.transition("begin", "t", "v"));
        ok(ann.transition("begin", "t"));
        ok(ann.complete("convert", "t"));

        Answer taken = bob.transition("begin", "u", "t");
        assertThat(taken.outcome()).isEqualTo("409 already-claimed");
        assertThat(taken.text("detail")).contains("ann (local)");
        assertThat(bob.transition("release", "t").outcome()).isEqualTo("409 already-claimed");
        assertThat(bob.complete("deploy", "t").outcome()).isEqualTo("409 already-claimed");
        assertThat(project.next()).containsExactly("u");
        assertThat(ann.all("/objects/mine?limit=1").stream()
                        .map(group -> group.get("task").asString() + ids(group.get("objects"))))
                .containsExactly("convert[v]", "deploy[t]");

        ok(bob.post("/transitions", "{'status': 'begin', 'ids': ['t'], 'takeOver': true}"));
        assertThat(project.get("/history").at("/items/0").toString()).contains("overriding the claims of ann (local)");
        ok(ann.transition("release", "v"));
        assertThat(ann.get("/objects/mine").get("total").asInt()).isZero();
        bob.finish("t");
        assertThat(bob.get("/objects/mine").get("total").asInt()).isZero();
    }

    @Test
    void aWaveIsFailedUntilWhatFailedIsRetriedOrSkipped() {
        TestProject project = TestProject.generated(api, estate().table("t").table("u"));
        project.approveAndStart(1);

        assertThat(ok(project.fail("convert", "t")).at("/items/0/error").asString())
                .isEqualTo("No room");
        assertThat(project.stateOf(1)).isEqualTo("failed");
        ok(project.transition("retry", "t"));
        assertThat(project.stateOf(1)).isEqualTo("running");
        assertThat(ok(project.fail("convert", "t")).at("/items/0/failures").asInt())
                .isEqualTo(2);
        project.finish("t");
        ok(project.fail("convert", "u"));
        ok(project.transition("skip", "u"));
        assertThat(project.stateOf(1)).isEqualTo("done");
        assertThat(project.get("").get("state").asString()).isEqualTo("active");
    }

    @Test
    void debtStaysVisibleAndUnskipReturnsItForALaterDraft() {
        TestProject project =
                TestProject.generated(api, chain().table("u").view("w").needs("u"));
        assertThat(project.transition("skip", "t").outcome()).isEqualTo("409 wave-not-started");
        project.approveAndStart(1);
        project.finish("u");
        ok(project.transition("skip", "t"));
        project.approveAndStart(2);
        project.finish("w");

        assertThat(project.stateOf(2)).isEqualTo("done");
        assertThat(ids(project.get("/objects/debt").at("/items/0/holdsUp"))).containsExactlyInAnyOrder("v", "p");
        assertThat(project.generate("").get("waves")).isEmpty();
        assertThat(project.transition("unskip", "v").outcome()).isEqualTo("409 not-skipped");

        assertThat(ok(project.transition("unskip", "t")).get("changed").asInt()).isEqualTo(2);
        project.generate("");

        assertThat(project.waves()).containsExactly("1: t u", "2: v w", "3: t", "4: v", "5: p");
        assertThat(project.wave(1).at("/returned/0/reason").asString()).isEqualTo("As agreed");
        assertThat(project.stateOf(1)).isEqualTo("done");
        assertThat(project.stateOf(2)).isEqualTo("done");
    }

    @Test
    void whatIsSkippedAfterItsDeploymentHoldsNothingUp() {
        TestProject project = TestProject.generated(api, chain());
        project.approveAndStart(1);
        project.approve(2);
        ok(project.complete("convert", "t"));
        ok(project.complete("deploy", "t"));

        ok(project.transition("skip", "t"));
        assertThat(project.next()).containsExactly("v");
        ok(project.transition("unskip", "t"));

        ok(project.post("/waves/2/start"));
    }

    @Test
    void aMissingOrExcludedNeedBlocksUntilItIsWaived() {
        TestProject project = TestProject.generated(
                api,
                estate().table("t")
                        .view("v")
                        .needs("t")
                        .view("w")
                        .needs("ghost")
                        .view("x")
                        .needs("ghost"));
        ok(project.transition("exclude", "t"));

        assertThat(project.next()).isEmpty();
        assertThat(project.get("").at("/progress/objects").asInt()).isEqualTo(3);
        ok(project.transition("waive", "w"));
        assertThat(project.next()).containsExactly("w");
        ok(project.transition("waive", "ghost", "t"));
        assertThat(project.next()).containsExactlyInAnyOrder("v", "w", "x");
        ok(project.transition("unwaive", "ghost"));
        ok(project.transition("include", "t"));
        assertThat(project.next()).containsExactlyInAnyOrder("t", "w");
        assertThat(project.transition("waive", "v").outcome()).isEqualTo("409 nothing-to-waive");
    }

    @Test
    void includeCannotBreakAnApprovedWave() {
        TestProject project = TestProject.generated(
                api, estate().table("t").with("{'inScope': false}").view("v").needs("t"));
        project.approve(1);

        assertThat(project.transition("include", "t").outcome()).isEqualTo("409 order-broken");
        ok(project.post("/waves/1/withdraw"));
        ok(project.transition("include", "t"));
        project.load(estate().table("t").with("{'inScope': false}").view("v").needs("t"));
        project.generate("");

        assertThat(project.waves()).containsExactly("1: t", "2: v");
    }

    @Test
    void needsInsideACycleDoNotCountUntilAnExclusionOpensIt() {
        TestProject project = TestProject.generated(
                api,
                estate().table("a").needs("b").table("b").needs("c").table("c").needs("a"));
        assertThat(project.next()).hasSize(3);

        ok(project.transition("exclude", "c"));
        ok(project.transition("waive", "c"));

        assertThat(project.next()).containsExactly("b");
    }

    @Test
    void progressStartsFromTheRegistryAndOneDialectNeedsNoConversion() {
        TestEstate estate = estate().table("fresh")
                .table("converted")
                .with("{'codeStatus': {'conversion': {'status': 'completed'}}}")
                .table("deployed")
                .with("{'cloudStatus': {'deployment': {'status': 'completed'}}}")
                .table("broken")
                .with("{'codeStatus': {'conversion': {'status': 'failed'}}}");
        TestProject project = TestProject.of(api, estate);

        assertThat(Stream.of("fresh", "converted", "deployed")
                        .map(id -> project.object(id).get("task").asString()))
                .containsExactly("convert", "deploy", "migrateData");
        assertThat(project.stateOf("broken")).isEqualTo("failed");
        ok(project.transition("retry", "broken"));
        project.load(estate);
        assertThat(project.stateOf("broken")).isEqualTo("ready");

        TestProject same = TestProject.of(api, estate);
        ok(same.send("PATCH", "", "{'source': 'Postgres', 'target': 'postgresql'}"));
        assertThat(same.object("fresh").get("task").asString()).isEqualTo("convert");
    }

    @Test
    void anEtlUnitShowsItsPackageInBothFlavoursAndCannotBeStabilizedWithout() {
        TestProject project = TestProject.generated(
                api,
                estate().etl("dbt", "source/Load.dtsx")
                        .with(
                                "{'parts': [{'target': {'format': 'snowflakeSQL', 'path': 'etl/Load/Load.sql'}}, {'target': {'format': 'dbt', 'path': 'etl/Load/flow'}}]}")
                        .etl("script", "")
                        .with(
                                "{'files': {'source': {'path': 'source/Copy.dtsx'}, 'converted': {'path': 'etl/Copy/Copy.sql'}}}")
                        .etl("raw", "source/Raw.dtsx"));
        ok(project.complete("convert", "dbt", "script", "raw"));

        assertThat(project.object("dbt").at("/etl/packageFolder").asString()).isEqualTo("etl/Load");
        assertThat(project.object("dbt").get("etl").findValuesAsString("action"))
                .containsExactly("sharedHelpers", "dbtProject", "taskGraph");
        assertThat(project.object("script").at("/etl/packageFolder").asString()).isEqualTo("etl/Copy");
        assertThat(project.complete("etlStabilization", "raw").outcome()).isEqualTo("409 unconverted");
        List.of("etlStabilization", "deploy", "etlSeed", "etlValidate")
                .forEach(task -> ok(project.complete(task, "dbt", "script")));
        assertThat(project.stateOf("dbt")).isEqualTo("finished");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            source.objectType = 'view'                               | v
            planning.wave = 2                                        | v
            planning.wave >= 2 AND source.name LIKE 'p%'             | p
            planning.wave IS NULL AND kind = 'etl'                   | job
            inScope IS NOT TRUE                                      | job
            codeStatus.conversion.status = 'completed'               | t
            cloudStatus.deployment.status = 'inProgress'             | t
            project.state = 'blocked' AND project.task = 'convert'   | v p
            project.owner = 'local' AND project.waveState = 'draft'  | t
            extensions."a.b" = 1                                     | job
            """)
    void whereSeesTheDocumentsWithThePresentState(String condition, String expected) {
        TestProject project = TestProject.generated(
                api,
                chain().etl("job", "job.dtsx")
                        .with("{'inScope': false, 'planning': {'wave': 2}, 'extensions': {'a.b': 1}}"));
        ok(project.transition("begin", "t"));
        ok(project.complete("convert", "t"));

        assertThat(ids(project.get("/objects" + where(condition)).get("items"))).containsExactly(expected.split(" "));
    }

    @Test
    void whereDrivesATransitionOnAnyInputAndSaysWhenItMatchesNothing() {
        TestProject project = TestProject.create(api);
        ok(project.upload(
                "",
                new Api.Form()
                        .file("objects.csv", "schema,name,type\ns,a,table\ns,b,table\ns,v,view\n".getBytes(UTF_8))));

        assertThat(ok(project.post("/transitions", "{'status': 'begin', 'where': 'source.objectType = ''table'''}"))
                        .get("changed")
                        .asInt())
                .isEqualTo(2);
        assertThat(texts(project.get("/objects" + where("source.objectType = 'etl'"))
                        .get("warnings")))
                .singleElement()
                .asString()
                .contains("kind = 'etl'");
        assertThat(project.post("/transitions", "{'status': 'begin', 'where': 'source.objectType = ''etl'''}")
                        .text("detail"))
                .contains("kind = 'etl'");
        assertThat(project.send("GET", "/objects" + where("lower(id) = 'a'"), "")
                        .outcome())
                .isEqualTo("400 invalid-where");
        assertThat(project.all("/objects" + where("source.name LIKE '%'") + "&limit=1"))
                .hasSize(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'ids': ['t']}                                                                 | status
            {'status': 'begin'}                                                            | ids
            {'status': 'begin', 'ids': [null]}                                             | ids
            {'status': 'begin', 'ids': ['t'], 'where': 'id IS NULL'}                       | ids
            {'status': 'begin', 'ids': ['t'], 'takeOver': 'maybe'}                         | takeOver
            {'status': 'skip', 'ids': ['t']}                                               | reason
            {'status': 'advance', 'ids': ['t'], 'outcome': 'completed'}                    | task
            {'status': 'advance', 'ids': ['t'], 'task': 'convert'}                         | outcome
            {'status': 'advance', 'ids': ['t'], 'task': 'convert', 'outcome': 'failed'}    | error
            """)
    void anIncompleteTransitionNamesItsField(String body, String field) {
        Answer answer = TestProject.of(api, chain()).post("/transitions", body);

        assertThat(answer.outcome()).isEqualTo("400 invalid-option");
        assertThat(answer.text("field")).isEqualTo(field);
    }
}
