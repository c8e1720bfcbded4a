package io.waveplan.planning;

import static io.waveplan.testing.PlanAssert.assertThatPlan;
import static io.waveplan.testing.TestEstate.estate;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.intake.EstateLoader;
import io.waveplan.intake.input.InputLimits;
import io.waveplan.planning.options.Ordering;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.report.PlanPipeline;
import io.waveplan.report.StartingPoint;
import io.waveplan.report.sections.PlanReport;
import io.waveplan.testing.Plans;
import io.waveplan.testing.TestEstate;
import java.io.IOException;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Small estates on which other tools that order database objects have gone wrong. */
class CasesTest {

    @ParameterizedTest
    @EnumSource
    void aTableThatReferencesItselfIsNoCycle(Ordering ordering) {
        assertThatPlan(estate().table("t").needs("t", "t").plan(ordering))
                .deploysExactly("t")
                .has("/cycles", "[]")
                .has("/excludedEdges/edges", "[{'from': 't', 'to': 't', 'reason': 'selfReference'}]");
    }

    @ParameterizedTest
    @EnumSource
    void mutualForeignKeysShareAWaveAndDeferOne(Ordering ordering) {
        TestEstate estate = estate().table("team")
                .needsBy("FOREIGN KEY", "player")
                .table("player")
                .needsBy("FOREIGN KEY", "team");

        assertThatPlan(estate.plan(ordering))
                .hasWaveSizes(2)
                .has("/cycles/0/deferredEdges", "[{'from': 'player', 'to': 'team', 'relationTypes': ['FOREIGN KEY']}]");
    }

    @ParameterizedTest
    @EnumSource
    void whatNeedsACycleIsNotPartOfIt(Ordering ordering) {
        TestEstate estate =
                estate().table("a").needs("b").table("b").needs("a").table("c").needs("a");
        estate.table("link").needs("users", "roles").table("users").table("roles");

        assertThatPlan(estate.plan(ordering))
                .has("/statistics/cycles", "1")
                .has("/cycles/0/nodes", "['a', 'b']")
                .deploys("a", "b")
                .before("c")
                .deploys("users", "roles")
                .before("link");
    }

    @ParameterizedTest
    @EnumSource
    void viewsOverViewsAreOrderedInsideAWave(Ordering ordering) {
        TestEstate estate = estate().view("dashboard")
                .needs("summary")
                .view("summary")
                .needs("item")
                .view("item");

        assertThatPlan(estate.plan(ordering)).deploysExactly("item", "summary", "dashboard");
    }

    @ParameterizedTest
    @EnumSource
    void needsCrossCategoriesInBothDirections(Ordering ordering) {
        TestEstate estate = estate().view("v")
                .needs("f")
                .function("f")
                .table("t1")
                .needs("f1")
                .function("f1");
        estate.function("f2").needs("t2").table("t2");

        assertThatPlan(estate.plan(ordering))
                .deploys("f")
                .before("v")
                .deploys("f1")
                .before("t1")
                .deploys("t2")
                .before("f2");
    }

    @Test
    void alternatingTablesAndFunctionsDoNotMakeAWaveEach() {
        TestEstate estate = estate();
        for (int step = 1; step <= 100; step++) {
            estate.table("t" + step).needs("f" + step).function("f" + step);
            if (step < 100) {
                estate.needs("t" + (step + 1));
            }
        }

        assertThatPlan(estate.plan(Ordering.CATEGORY))
                .hasWaveKinds("table", "table", "table")
                .hasObject("f7", "pulledBy", "'t7'");
    }

    @ParameterizedTest
    @EnumSource
    void containersComeFirstThoughNoEdgeSaysSo(Ordering ordering) {
        TestEstate estate = estate().table("d.s.a").unit("schema", "d.s").unit("database", "d");

        assertThatPlan(estate.plan(ordering))
                .deploysExactly("d", "d.s", "d.s.a")
                .has("/graphSummary/edges", "0");
    }

    @ParameterizedTest
    @EnumSource
    void unknownTypesArePlanned(Ordering ordering) {
        TestEstate estate = estate().view("v")
                .needs("source")
                .unit("externalDataSource", "source")
                .needs("token")
                .unit("credential", "token");

        assertThatPlan(estate.plan(ordering))
                .deploysExactly("token", "source", "v")
                .hasObject("source", "category", "'EXTERNAL_DATA_SOURCE'")
                .has(
                        "/metadata/warnings/0",
                        "'The type CREDENTIAL is unknown: its 1 object(s) are planned like procedures.'");
    }

    @ParameterizedTest
    @EnumSource
    void aNameInAnotherDatabaseIsAnotherObject(Ordering ordering) {
        TestEstate estate = estate().view("MyDb.dbo.V1").needs("MyDb.dbo.V2").view("MyDb.dbo.V2");
        estate.view("MyDb.dbo.V3").needs("Other.dbo.V2");

        assertThatPlan(estate.plan(ordering))
                .deploys("MyDb.dbo.V2")
                .before("MyDb.dbo.V1")
                .has("/missingCodeUnits/totalCount", "1")
                .has("/missingCodeUnits/codeUnits/0/id", "'Other.dbo.V2'");
    }

    @ParameterizedTest
    @EnumSource
    void namesThatDifferInCaseAreTwoObjects(Ordering ordering) {
        TestEstate estate = estate().table("\"Mixed\"")
                .table("MIXED")
                .view("v")
                .needs("\"Mixed\"")
                .view("w")
                .needs("MIXED");

        assertThatPlan(estate.plan(ordering))
                .hasObject("\"Mixed\"", "totalDependents", "1")
                .hasObject("MIXED", "totalDependents", "1");
    }

    @ParameterizedTest
    @EnumSource
    void anOverloadThatCallsAnotherIsNoSelfReference(Ordering ordering) {
        TestEstate estate = estate().function("f(text)")
                .needs("f(int)")
                .function("f(int)")
                .view("v")
                .needs("f(text)", "f(int)");

        assertThatPlan(estate.plan(ordering))
                .deploysExactly("f(int)", "f(text)", "v")
                .has("/excludedEdges/total", "0")
                .hasObject("f(int)", "name", "'f(int)'");
    }

    @ParameterizedTest
    @EnumSource
    void packageBodiesThatNeedBothSpecificationsAreNoCycle(Ordering ordering) {
        TestEstate estate = estate().unit("package", "a").unit("package", "b");
        estate.unit("packageBody", "a_body")
                .needs("a", "b")
                .unit("packageBody", "b_body")
                .needs("a", "b");

        assertThatPlan(estate.plan(ordering))
                .has("/cycles", "[]")
                .deploys("a", "b")
                .before("a_body")
                .before("b_body");
    }

    @ParameterizedTest
    @EnumSource
    void aTemporaryTableIsNeitherPlannedNorMissing(Ordering ordering) {
        TestEstate estate = estate().procedure("p")
                .needs("#t")
                .procedure("q")
                .needs("#t")
                .table("#t")
                .with("{'isMissing': true}");

        assertThatPlan(estate.plan(ordering))
                .hasWaveSizes(2)
                .has("/missingCodeUnits/totalCount", "0")
                .has("/excludedEdges/byReason", "{'tempTable': 2}")
                .has("/graphSummary/connectivity/weaklyConnectedCodeUnits", "2");
    }

    @ParameterizedTest
    @EnumSource
    void aMissingObjectIsAFindingNotAFailure(Ordering ordering) {
        TestEstate estate = estate().view("v2")
                .needs("v1")
                .view("v1")
                .needs("ghost")
                .view("v3")
                .needs("t")
                .table("t");

        assertThatPlan(estate.plan(ordering))
                .deploys("v1")
                .before("v2")
                .has(
                        "/missingCodeUnits/codeUnits",
                        "[{'id': 'ghost', 'canonicalName': 'ghost', 'requiredByCount': 1, 'relationTypes': {'SELECT - FROM': 1}}]")
                .hasObject("v1", "missingCount", "1")
                .hasObject("v3", "missingCount", "0");
    }

    @ParameterizedTest
    @EnumSource
    void twentyThousandViewsOfOneTable(Ordering ordering) {
        JsonNode plan = estate().table("t").many(20_000, "view", "v", "t").plan(ordering);

        assertThatPlan(plan).has("/partitions/0/deploymentOrder/0", "'t'").hasObject("t", "totalDependents", "20000");
        assertThat(plan.at("/statistics/waveSizes/max").asInt()).isLessThanOrEqualTo(80);
    }

    @ParameterizedTest
    @EnumSource
    void objectsThatAllNeedEachOtherGiveOneWaveAndOneShortLoop(Ordering ordering) {
        String[] all = IntStream.range(0, 100).mapToObj(number -> "p" + number).toArray(String[]::new);

        JsonNode plan = estate().many(100, "procedure", "p", all).plan(ordering);

        assertThatPlan(plan)
                .hasWaveSizes(100)
                .has("/partitions/0/sizeNote", "'These 100 objects are one cycle, which stays in one wave.'")
                .has("/statistics/deferredEdges", "4950");
        assertThat(plan.at("/cycles/0/shortestLoop")).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource({
        "CATEGORY, false",
        "DEPENDENCY, false",
        "LEVEL, false",
        "CATEGORY, true",
        "DEPENDENCY, true",
        "LEVEL, true"
    })
    void aLongChainOrRingOverflowsNoStack(Ordering ordering, boolean ring) throws IOException {
        int length = 200_000;
        String lines = IntStream.range(0, length)
                .mapToObj(link -> "{\"id\":\"o%d\",\"dependencies\":{\"dependsOn\":[{\"id\":\"o%d\"}]}}\n"
                        .formatted(link, link + 1 < length ? link + 1 : ring ? 0 : link))
                .collect(Collectors.joining());
        PlanOptions options = Plans.options(null, null, List.of(), ordering);

        PlanReport report = new PlanPipeline(
                        "run",
                        EstateLoader.of(Plans.upload("links.jsonl", lines.getBytes(UTF_8))),
                        options,
                        InputLimits.DEFAULT,
                        StartingPoint.FRESH,
                        Clock.systemUTC())
                .run(progress -> {})
                .report();

        assertThat(report.objects().get(length - 1).totalDependencies()).isEqualTo(length - 1);
        assertThat(report.statistics().deferredEdges()).isEqualTo(ring ? 1 : 0);
    }

    @ParameterizedTest
    @EnumSource
    void aDiamondGivesOnePlanInEveryInputOrder(Ordering ordering) {
        TestEstate estate = estate().view("d")
                .needs("b", "c")
                .view("b")
                .needs("a")
                .view("c")
                .needs("a")
                .view("a");
        JsonNode first = estate.plan(ordering);

        for (int permutation = 0; permutation < 24; permutation++) {
            List<ObjectNode> left = new ArrayList<>(estate.entries());
            TestEstate permuted = estate();
            for (int rest = permutation; !left.isEmpty(); rest /= left.size() + 1) {
                permuted.entries().add(left.remove(rest % left.size()));
            }
            assertThat(Plans.content(permuted.plan(ordering))).isEqualTo(Plans.content(first));
        }
        assertThatPlan(first).hasObject("d", "totalDependencies", "3");
    }

    @ParameterizedTest
    @EnumSource
    void aPriorityDoesNotWaitForAllTables(Ordering ordering) {
        TestEstate estate = estate().many(400, "table", "t").procedure("pay").needs("t399");

        assertThatPlan(estate.plan(ordering, "pay"))
                .deploys("t399", "pay")
                .inWave(1)
                .has("/partitions/0/partitionType", "'user_prioritized'")
                .hasObject("pay", "isWaveSeed", "true")
                .hasObject("t399", "isWaveSeed", "false")
                .hasObject("t399", "tier", "0");
    }
}
