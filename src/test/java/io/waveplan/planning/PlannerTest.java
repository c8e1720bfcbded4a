package io.waveplan.planning;

import static io.waveplan.testing.PlanAssert.assertThatPlan;
import static io.waveplan.testing.TestEstate.estate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waveplan.estate.Estate;
import io.waveplan.estate.EstateBuilder;
import io.waveplan.estate.Name;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Unit;
import io.waveplan.estate.Volume;
import io.waveplan.planning.options.Ordering;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.plan.Plan;
import io.waveplan.planning.problem.WaveKind;
import io.waveplan.testing.Plans;
import io.waveplan.testing.Shape;
import io.waveplan.testing.TestEstate;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

class PlannerTest {

    @Test
    void categoriesComeInOrderAndAreNeverMixed() {
        TestEstate estate = estate().etl("e", "Load.dtsx")
                .procedure("p")
                .function("f")
                .view("v")
                .table("t");

        assertThatPlan(estate.plan())
                .deploysExactly("t", "v", "f", "p", "e")
                .hasWaveKinds("table", "view", "function", "procedure", "etl")
                .hasObject("e", "tier", "2");
    }

    @Test
    void dependencyOrderingMixesTypesAndPutsEtlLast() {
        TestEstate estate = estate().etl("a", "Load.dtsx").view("v").needs("t").table("t");

        assertThatPlan(estate.plan(Ordering.DEPENDENCY))
                .deploysExactly("t", "v", "a")
                .hasWaveKinds("mixed");
    }

    @Test
    void levelOrderingCutsEvenlyAndSetsAsideWhatNeedsReview() {
        TestEstate estate =
                estate().unit("schema", "s").many(161, "table", "t").view("v").needs("t0");
        estate.view("w").needs("t0", "ghost");

        assertThatPlan(estate.plan(Ordering.LEVEL))
                .hasWaveKinds("foundation", "level", "level", "level", "level", "review")
                .hasWaveSizes(1, 54, 54, 53, 1, 1)
                .deploys("w")
                .inWave(6);
    }

    @Test
    void aLargeTableGetsItsOwnWaveInLevelOrdering() {
        EstateBuilder estate = new EstateBuilder();
        Map.of("atLimit", 10_000_000L, "large", 10_000_001L)
                .forEach((id, rows) -> estate.add(
                        Unit.of(id, Name.of(id), ObjectType.of("table")).withVolume(new Volume(rows, null, null)),
                        List.of(),
                        ""));

        Plan plan = Planner.plan(estate.build(), Plans.options(null, null, List.of(), Ordering.LEVEL));

        assertThat(plan.waves())
                .extracting(Plan.PlannedWave::kind)
                .containsExactly(WaveKind.LEVEL, WaveKind.LARGE_TABLE);
        assertThat(plan.graph().unit(plan.order()[1]).id()).isEqualTo("large");
    }

    @Test
    void anInterruptGivesUpThePlan() {
        Estate estate = Shape.WAREHOUSE.estate(100, 1);
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> Planner.plan(estate, PlanOptions.DEFAULT))
                    .isInstanceOf(CancellationException.class);
        } finally {
            Thread.interrupted();
        }
    }

    @Test
    void eightyOneObjectsAreFortyAndFortyOne() {
        assertThatPlan(estate().many(81, "table", "t").plan())
                .hasWaveSizes(40, 41)
                .has("/partitions/0/sizeNote", "null");
    }

    @Test
    void unrelatedObjectsFillTheirWaves() {
        assertThatPlan(estate().many(240, "table", "t").plan()).hasWaveSizes(80, 80, 80);
    }

    @Test
    void thePriorityTakesTheFewestWaves() {
        assertThatPlan(estate().many(150, "table", "hot")
                        .many(50, "table", "cold")
                        .plan(Ordering.CATEGORY, "hot*"))
                .hasWaveKinds("priority", "priority", "table")
                .has("/sccPriorityOrder/tiers/0", "{'tier': 0, 'name': 'priority', 'size': 150, 'waves': [1, 2]}");
    }

    @ParameterizedTest
    @EnumSource
    void helpersFollowOnlyContainersAndWhatTheyNeed(Ordering ordering) {
        TestEstate estate =
                estate().table("a").helper("s.h").needs("z").table("z").unit("schema", "s");

        assertThatPlan(estate.plan(ordering)).deploysExactly("s", "z", "s.h", "a");
    }

    @ParameterizedTest
    @EnumSource
    void aPriorityBringsItsContainersAndTheHelpers(Ordering ordering) {
        TestEstate estate = estate().unit("database", "d").unit("schema", "d.s").unit("schema", "d.other");
        estate.view("d.s.v").helper("h");

        assertThatPlan(estate.plan(ordering, "v")).deploysExactly("d", "d.s", "h", "d.s.v", "d.other");
    }

    @Test
    void anImpliedNeedThatWouldCloseALoopIsDropped() {
        TestEstate estate = estate().unit("schema", "s")
                .needs("s.owner")
                .unit("role", "s.owner")
                .table("s.t");

        assertThatPlan(estate.plan()).deploysExactly("s.owner", "s", "s.t").has("/cycles", "[]");
    }

    @Test
    void aWaveDependsOnTheWaveOfItsSchemaThoughNoFigureCountsThat() {
        assertThatPlan(estate().unit("schema", "s").view("s.v").plan())
                .has("/partitions/1/dependsOn", "[1]")
                .has("/statistics/waitsFor", "0.0");
    }

    @Test
    void aViewsNeedIsKeptWhereARoutinesCanBeDeferred() {
        TestEstate estate =
                estate().view("a").needs("b").view("b").needs("f").function("f").needs("a", "b");

        assertThatPlan(estate.plan()).deploysExactly("f", "b", "a").defers("f -> a", "f -> b");
    }

    @Test
    void aForeignKeyIsDeferredSoonerThanADefault() {
        TestEstate estate =
                estate().table("a").needsBy("TABLE COLUMN", "f").function("f").needs("z");
        estate.table("z").needsBy("FOREIGN KEY", "a");

        assertThatPlan(estate.plan()).defers("z -> a");
    }

    @Test
    void oneDeferredEdgeBreaksAllTheLoopsThatShareIt() {
        TestEstate estate =
                estate().procedure("hub").needs("end").procedure("end").needs("p0", "p1", "p2");
        estate.many(3, "procedure", "p", "hub");

        assertThatPlan(estate.plan()).defers("hub -> end");
    }

    @Test
    void everyUnitAndEdgeIsPlannedOrReported() {
        TestEstate estate =
                estate().view("v").needs("t", "old", "q", "param", "ghost").table("t");
        estate.view("old").needs("t").with("{'inScope': false}").unit("query", "q");
        estate.table("param").with("{'kind': 'parameterizedReference'}");

        assertThatPlan(estate.plan())
                .deploysExactly("t", "v")
                .has("/statistics/units", "6")
                .has("/statistics/excludedByReason", "{'missing': 1, 'notDeployable': 2, 'outOfScope': 1}")
                .has("/excludedUnits/1", "{'id': 'old', 'name': 'old', 'category': 'VIEW', 'reason': 'outOfScope'}")
                .has("/graphSummary/edges", "1")
                .has("/excludedEdges/byReason", "{'missing': 1, 'notDeployable': 2, 'outOfScope': 2}");
    }

    @Test
    void aPatternThatMatchesNothingNamesTheNearest() {
        TestEstate estate = estate().table("dbo.Customer")
                .table("dbo.Customers")
                .table("dbo.Costume")
                .table("dbo.Zebra")
                .helper("h");

        assertThatPlan(estate.plan(Ordering.CATEGORY, "dbo.Custmer")).hasWaveKinds("table");
        assertThat(estate.plan(Ordering.CATEGORY, "dbo.Custmer")
                        .at("/metadata/warnings/0")
                        .asString())
                .isEqualTo(
                        "The pattern 'dbo.Custmer' matches no planned object. The nearest names are dbo.Customer, dbo.Customers, dbo.Costume.");
    }

    @Test
    void theTopListsRankByTransitiveCounts() {
        JsonNode plan = estate().table("t")
                .view("base")
                .needs("t")
                .many(12, "view", "v", "base")
                .plan();

        assertThat(plan.at("/topDependencies/mostDependents").findValuesAsString("id"))
                .containsExactly("t", "base");
        assertThat(plan.at("/topDependencies/mostDependencies"))
                .hasSize(10)
                .allMatch(top -> top.get("total").asInt() == 2);
    }

    @Test
    void aWaveKeepsItsKeyWhenAnotherPartOfTheEstateChanges() {
        TestEstate estate = estate().table("t").view("v").needs("t");
        JsonNode key = estate.plan().at("/partitions/1/key");

        JsonNode replanned = estate.procedure("p").plan(Ordering.CATEGORY, "p");

        assertThat(replanned.at("/partitions/2/key")).isEqualTo(key).isNotEqualTo(replanned.at("/partitions/1/key"));
    }
}
