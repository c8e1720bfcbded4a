package io.waveplan.projects;

import static io.waveplan.projects.ProjectApiTest.chain;
import static io.waveplan.testing.TestEstate.estate;
import static io.waveplan.testing.TestProject.ids;
import static io.waveplan.testing.TestProject.ok;
import static io.waveplan.testing.TestProject.texts;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.testing.Api.Answer;
import io.waveplan.testing.ServiceTest;
import io.waveplan.testing.TestProject;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ProjectWavesTest extends ServiceTest {
    @Test
    void aMoveSaysWhatItBreaksAndCascadeMendsItWithTheFewest() {
        TestProject project =
                TestProject.generated(api, chain().table("u").view("w").needs("u"));

        JsonNode broken = ok(project.move("t", 3, false));
        assertThat(broken.at("/breaks/0/detail").asString()).isEqualTo("v needs t, which is in a later wave (wave 3).");
        assertThat(project.post("/waves/2/approve").outcome()).isEqualTo("409 order-broken");

        JsonNode mended = ok(project.move("t", 3, true));
        assertThat(ids(mended.get("cascaded"))).containsExactly("v");
        assertThat(mended.get("breaks")).isEmpty();
        assertThat(project.waves()).containsExactly("1: u", "2: w", "3: t v p");

        ok(project.move("p", 1, true));
        assertThat(project.waves()).containsExactly("1: t u v p", "2: w", "3:");
        assertThat(project.post("/waves/3/approve").outcome()).isEqualTo("409 wave-empty");
    }

    @Test
    void aCycleMovesWholeAndAnObjectTakesItsSchemaAlong() {
        TestProject project = TestProject.of(
                api,
                estate().unit("schema", "s")
                        .table("s.a")
                        .needs("s.b")
                        .table("s.b")
                        .needs("s.a"));

        assertThat(project.addWave("Half", "s.a").at("/impact/breakCount").asInt())
                .isEqualTo(2);
        project.addWave("Rest", "s.b");
        assertThat(project.post("/waves/1/approve").outcome()).isEqualTo("409 order-broken");

        assertThat(ids(ok(project.move("s.a", 1, true)).get("cascaded"))).containsExactlyInAnyOrder("s", "s.b");
        assertThat(project.wave(1).at("/objects/0").asString()).isEqualTo("s");
        project.approve(1);
    }

    @Test
    void theDraftsUpToAWaveAreApprovedAllOrNoneAndAnEmptyOneStays() {
        TestProject project = TestProject.generated(api, chain());
        project.addWave("Last", "v");

        assertThat(project.post("/waves/4/approve?withEarlier=true").outcome()).isEqualTo("409 order-broken");
        assertThat(project.stateOf(1)).isEqualTo("draft");

        ok(project.move("v", 3, false));
        ok(project.move("p", 4, false));
        ok(project.post("/waves/3/approve?withEarlier=true"));
        assertThat(List.of(1, 2, 3, 4))
                .map(wave -> project.stateOf(wave))
                .containsExactly("approved", "draft", "approved", "draft");
        assertThat(project.get("/history?wave=1").at("/items/0/summary").asString())
                .isEqualTo("Approved waves 1, 3.");
    }

    @Test
    void aPatternWhoseMatchesAreApprovedIsKeptAndNotTakenForAMisspelling() {
        TestProject project = TestProject.generated(api, chain());
        project.approve(1);

        JsonNode report =
                project.generate(", 'prioritize': ['t', 'typo'], 'useCases': [{'name': 'U', 'patterns': ['t']}]");

        assertThat(texts(report.get("warnings"))).singleElement().asString().contains("'typo'");
        assertThat(texts(project.get("").at("/generatedWith/prioritize"))).containsExactly("t", "typo");
    }

    @Test
    void approvalGoesInOrderLocksMembersAndCanBeWithdrawn() {
        TestProject project = TestProject.generated(api, chain());

        Answer early = project.post("/waves/2/approve");
        assertThat(early.outcome()).isEqualTo("409 needs-not-approved");
        assertThat(texts(early.json().get("waves"))).containsExactly("1");
        assertThat(project.post("/waves/1/start").outcome()).isEqualTo("409 wave-not-approved");
        project.approve(1, 2);
        assertThat(project.move("v", 3, false).outcome()).isEqualTo("409 wave-locked");
        assertThat(project.move("p", 2, false).outcome()).isEqualTo("409 wave-locked");
        assertThat(project.send("PATCH", "/waves/2", "{'objects': []}").outcome())
                .isEqualTo("409 wave-locked");
        assertThat(project.send("PATCH", "/waves/2", "{'state': 'draft'}").outcome())
                .isEqualTo("400 unknown-option");
        assertThat(project.post("/waves/2/start").outcome()).isEqualTo("409 needs-not-done");
        assertThat(project.post("/waves/1/withdraw").outcome()).isEqualTo("409 wave-needed");

        ok(project.post("/waves/1/withdraw?cascade=true"));
        assertThat(project.stateOf(2)).isEqualTo("draft");
    }

    @Test
    void aCascadeNeverTakesFromAnApprovedWave() {
        TestProject project = TestProject.of(api, chain());
        project.addWave("Early");
        project.addWave("Tables", "t");
        project.approve(2);

        Answer refused = project.move("p", 1, true);

        assertThat(refused.outcome()).isEqualTo("409 wave-locked");
        assertThat(texts(refused.json().get("objects"))).containsExactly("t");
        assertThat(project.waves()).containsExactly("1:", "2: t");
    }

    @Test
    void aStartedWaveIsFrozenButForItsOwner() {
        TestProject project = TestProject.generated(api, chain());
        project.approveAndStart(1);

        assertThat(List.of(
                        project.move("t", 2, false),
                        project.move("v", 1, false),
                        project.send("PATCH", "/waves/1", "{'name': 'Other'}"),
                        project.send("DELETE", "/waves/1", ""),
                        project.post("/waves/1/withdraw"),
                        project.post("/waves/1/start")))
                .extracting(Answer::outcome)
                .containsOnly("409 wave-frozen");
        assertThat(ok(project.send("PATCH", "/waves/1", "{'owner': 'sales'}"))
                        .get("owner")
                        .asString())
                .isEqualTo("sales");
        assertThat(project.send("PATCH", "", "{'target': 'bigquery'}").outcome())
                .isEqualTo("409 project-started");
    }

    @Test
    void deletingADraftRenumbersNothing() {
        TestProject project = TestProject.generated(api, chain());

        assertThat(ok(project.send("DELETE", "/waves/2", ""))
                        .at("/breaks/0/reason")
                        .asString())
                .isEqualTo("unplanned");

        assertThat(project.waves()).containsExactly("1: t", "3: p");
        assertThat(project.get("").get("unplanned").asInt()).isOne();
        assertThat(project.next()).containsExactly("t");
        assertThat(project.move("v", 2, false).outcome()).isEqualTo("404 wave-not-found");
        assertThat(project.move("ghost", 1, false).outcome()).isEqualTo("404 object-not-found");
        ok(project.send("PATCH", "/waves/3", "{'objects': ['p', 'v']}"));
        assertThat(project.waves()).containsExactly("1: t", "3: v p");
    }

    @Test
    void generatingNeedsConfirmingAndFollowsTheApprovedWaves() {
        TestProject project = TestProject.of(api, chain());
        ok(project.post("/waves/generate"));
        project.approve(1);

        assertThat(project.post("/waves/generate", "{}").outcome()).isEqualTo("409 confirm-required");
        project.generate(", 'ordering': 'dependency'");

        assertThat(project.waves()).containsExactly("1: t", "2: v p");
        assertThat(texts(project.wave(2).get("dependsOn"))).containsExactly("1");
    }

    @Test
    void theDefaultOrderingHasReviewAndLargeTableWavesAndAMoveShowsItsRows() {
        TestProject project = TestProject.create(api);
        ok(project.upload(
                "",
                estate().table("s.big")
                        .table("s.small")
                        .view("s.v")
                        .needs("ghost")
                        .form()
                        .file("sizes.csv", "schema,name,type,rows\ns,big,table,20000000\n".getBytes(UTF_8))));

        assertThat(project.generate("").findValuesAsString("kind"))
                .containsExactlyInAnyOrder("level", "largeTable", "review");
        assertThat(project.object("s.big").get("transfer").asString()).isEqualTo("pipeline");
        assertThat(project.addWave("Heavy", "s.big").at("/impact/rows").asInt()).isEqualTo(20_000_000);
    }

    @Test
    void regeneratingKeepsNamesOwnersDatesAndMovesAndStillFollowsNewOptions() {
        TestProject project =
                TestProject.generated(api, estate().many(8, "table", "t").many(4, "view", "v", "t0"));
        ok(project.send("PATCH", "/waves/1", "{'owner': 'storage'}"));
        ok(project.send("PATCH", "/waves/2", "{'name': 'Reports', 'owner': 'sales', 'plannedEnd': '2099-01-01'}"));
        ok(project.move("t7", 2, false));
        List<String> before = project.waves();

        assertThat(project.generate("").get("lost")).isEmpty();
        assertThat(project.waves()).isEqualTo(before);

        assertThat(project.generate(", 'maxSize': 4").get("lost")).isEmpty();
        assertThat(project.all("/waves").stream().map(wave -> wave.get("owner").asString()))
                .containsExactly("storage", "storage", "sales");
        assertThat(project.wave(3).get("name").asString()).isEqualTo("Reports");
        assertThat(project.wave(3).get("plannedEnd").asString()).isEqualTo("2099-01-01");
        assertThat(texts(project.wave(3).get("objects"))).containsExactly("t7", "v0", "v1", "v2", "v3");
    }

    @Test
    void aWaveMadeByHandStaysAndGetsWhatItNeedsBeforeIt() {
        TestProject project = TestProject.of(api, chain().table("u"));
        project.addWave("Pilot", "v");

        project.generate("");

        assertThat(project.waves()).containsExactly("1: t", "2: v", "3: u p");
        assertThat(project.wave(2).get("name").asString()).isEqualTo("Pilot");
    }

    @Test
    void wavesMadeByHandChangePlacesIfTheirNeedsAskForIt() {
        TestProject project = TestProject.of(api, chain());
        project.addWave("Views", "v");
        project.addWave("Tables", "t");

        assertThat(project.generate("").get("lost")).isEmpty();
        assertThat(project.waves()).containsExactly("1: t", "2: v", "3: p");
    }

    @Test
    void helpersComeBeforeAWaveMadeByHandAndMovingOneLateWarns() {
        TestProject project = TestProject.of(api, chain().helper("h"));
        assertThat(project.addWave("Pilot", "t").at("/warnings/0").asString()).contains("the helper h");

        project.generate("");

        assertThat(project.waves()).containsExactly("1: h", "2: t", "3: v", "4: p");
        assertThat(ok(project.move("h", 4, false)).at("/warnings/0").asString())
                .startsWith("Wave 2 stands before the helper h");
    }

    @Test
    void amendedNeedsHoldForLaterChecksLoadsAndGenerations() {
        TestProject project = TestProject.of(api, chain());

        project.generate(", 'ignoreEdges': [{'from': 'v', 'to': 't'}], 'addEdges': [{'from': 't', 'to': 'p'}]");
        project.load(chain().table("u").needs("t"));
        ok(project.send("PATCH", "", "{'name': 'Other'}"));
        project.generate("");

        assertThat(project.waves()).containsExactly("1: v", "2: p", "3: t", "4: u");
        assertThat(project.next()).containsExactly("v");
        project.approve(1);
        assertThat(project.post("/waves/generate", "{'confirm': true, 'ignoreEdges': []}")
                        .outcome())
                .isEqualTo("409 order-broken");
        assertThat(project.post("/waves/generate", "{'confirm': true, 'addEdges': [{'from': 't', 'to': 'typo'}]}")
                        .outcome())
                .isEqualTo("422 unknown-object");
        project.generate(", 'addEdges': []");
        assertThat(project.waves()).containsExactly("1: v", "2: t p", "3: u");
    }

    @Test
    void excludeAndPinsBecomeExclusionsAndMoves() {
        TestProject project = TestProject.of(api, chain().table("u").table("tmp1"));

        project.generate(", 'exclude': ['tmp*'], 'pins': [{'object': 'u', 'wave': 3}]");
        project.generate("");

        assertThat(project.waves()).containsExactly("1: t", "2: v", "3: u p");
        assertThat(project.stateOf("tmp1")).isEqualTo("excluded");
        assertThat(project.post(
                                "/waves/generate",
                                "{'confirm': true, 'pins': [{'object': 'v', 'wave': 1}, {'object': 't', 'wave': 2}]}")
                        .outcome())
                .isEqualTo("409 order-broken");
        assertThat(project.post("/waves/generate", "{'confirm': true, 'splitCycles': true}")
                        .outcome())
                .isEqualTo("400 invalid-option");
    }

    @Test
    void whatCannotBeKeptIsReported() {
        TestProject project = TestProject.generated(api, chain());
        ok(project.send("PATCH", "/waves/1", "{'name': 'First'}"));
        ok(project.send("PATCH", "/waves/2", "{'name': 'Second'}"));

        assertThat(texts(project.generate(", 'ordering': 'dependency'").get("lost")))
                .singleElement()
                .asString()
                .contains("wave 2, 'Second'");
    }

    @Test
    void datesFollowTheLevelsByEffortAndAContradictionWarns() {
        TestProject project = TestProject.create(api);
        ok(project.upload(
                "",
                chain().form()
                        .file(
                                "sizes.csv",
                                "name,type,effort_hours\nt,table,6\nv,view,3\np,procedure,1\n".getBytes(UTF_8))));
        project.generate("");
        LocalDate today = LocalDate.parse(project.wave(1).get("plannedStart").asString());

        assertThat(project.get("/waves").findValuesAsString("plannedEnd"))
                .containsExactly(
                        today.plusDays(60).toString(),
                        today.plusDays(90).toString(),
                        today.plusDays(100).toString());
        assertThat(ok(project.send("PATCH", "/waves/2", "{'plannedStart': '" + today + "'}"))
                        .at("/warnings/0")
                        .asString())
                .contains("needs wave 1");
        assertThat(ok(project.send("PATCH", "/waves/2", "{'plannedStart': null}"))
                        .get("warnings"))
                .isEmpty();
        ok(project.send("PATCH", "/waves/1", "{'plannedEnd': '" + today.plusDays(95) + "'}"));
        assertThat(project.wave(3).get("plannedStart").asString())
                .isEqualTo(today.plusDays(95).toString());
        assertThat(project.send("PATCH", "/waves/1", "{'plannedStart': '2099-01-01'}")
                        .outcome())
                .isEqualTo("400 invalid-option");

        project.approveAndStart(1);
        assertThat(project.wave(1).get("actualStart").isNull()).isFalse();
        assertThat(project.wave(1).get("actualEnd").isNull()).isTrue();
        project.finish("t");
        assertThat(project.wave(1).get("actualEnd").isNull()).isFalse();
        assertThat(project.wave(1).get("plannedEnd").asString())
                .isEqualTo(today.plusDays(95).toString());
    }
}
