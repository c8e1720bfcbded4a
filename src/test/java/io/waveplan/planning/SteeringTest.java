package io.waveplan.planning;

import static io.waveplan.testing.PlanAssert.assertThatPlan;
import static io.waveplan.testing.TestEstate.estate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waveplan.intake.input.Input;
import io.waveplan.planning.options.GivenOptions;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.steering.SteeringException;
import io.waveplan.testing.Inputs;
import io.waveplan.testing.Plans;
import io.waveplan.testing.TestEstate;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class SteeringTest {
    private static TestEstate shop() {
        return estate().table("stage")
                .table("fact")
                .table("log")
                .table("other")
                .procedure("extract")
                .needsBy("INSERT", "stage")
                .needsBy("INSERT", "log")
                .procedure("load")
                .needsBy("MERGE", "fact")
                .needs("stage")
                .view("report")
                .needs("fact", "log")
                .view("stock")
                .needs("fact", "other");
    }

    @Test
    void aUseCaseTakesItsNeedsAndWhatFeedsThem() {
        assertThatPlan(
                        shop().plan(
                                        "{'useCases': [{'name': 'Sales', 'patterns': ['report']}, {'name': 'Stock', 'patterns': ['stock']}]}"))
                .hasWaveKinds("useCase", "useCase")
                .deploys("report", "fact", "load", "stage", "extract", "log")
                .inWave(1)
                .deploys("stock", "other")
                .inWave(2)
                .hasObject("fact", "useCase", "'Sales'")
                .has("/partitions/1/name", "'Stock: stock and 1 more'")
                .has("/steering/useCases/0/writers", "2");
    }

    @ParameterizedTest
    @CsvSource({"9, 11", "10, 2"})
    void aUseCaseLeavesTheWritersOfASharedTable(int writers, int size) {
        TestEstate estate = estate().table("log").view("audit").needs("log");
        IntStream.range(0, writers)
                .forEach(writer -> estate.procedure("p" + writer).needsBy("INSERT", "log"));

        assertThatPlan(estate.plan("{'useCases': [{'name': 'Audit', 'patterns': ['audit']}]}"))
                .has("/steering/useCases/0/size", "" + size)
                .has("/steering/useCases/0/sharedTables", writers < 10 ? "[]" : "['log']");
    }

    @Test
    void aUseCaseFollowsThePriorityAndSeesThroughASynonym() {
        JsonNode plan = estate().table("t")
                .unit("synonym", "s")
                .needs("t")
                .view("first")
                .needs("t")
                .view("v")
                .needs("s")
                .procedure("p")
                .needsBy("UPDATE", "s")
                .table("rest")
                .plan(
                        "{'ordering': 'dependency', 'prioritize': ['first'], 'useCases': [{'name': 'U', 'patterns': ['v']}]}");

        assertThatPlan(plan)
                .hasWaveKinds("priority", "useCase", "mixed")
                .deploys("s", "v", "p")
                .inWave(2);
    }

    @Test
    void bytesAndEffortLimitAWave() {
        Input input = Inputs.given(Inputs.files(
                "objects.csv",
                "name,type,bytes,effort_hours\na,table,60,0.1\nb,table,40,0.2\nhuge,table,500,0\nd,table,0,0.3\n"));
        GivenOptions limits = GivenOptions.NONE.with("maxBytes", 100L).with("maxEffortHours", 0.3);

        JsonNode plan = Plans.of(input, limits.over(PlanOptions.DEFAULT));

        assertThatPlan(plan).hasWaveSizes(2, 1, 1).deploys("a", "b").inOneWave();
        assertThat(plan.get("partitions").findValuesAsString("sizeNote"))
                .anyMatch(note -> note.contains("500 bytes, and maxBytes is 100"));
    }

    @Test
    void aPinOutranksTheOrderingAndBringsItsNeeds() {
        assertThatPlan(shop().procedure("caller").needs("report").plan("{'pins': [{'object': 'CALLER', 'wave': 1}]}"))
                .deploys("caller", "report")
                .inWave(1)
                .hasWaveKinds("mixed", "view", "procedure")
                .hasObject("caller", "pinned", "true")
                .has("/steering/pins/0/wave", "1");
    }

    @Test
    void aPinnedNeedHoldsBackItsUsersAndMayOpenAWave() {
        assertThatPlan(shop().plan("{'pins': [{'object': 'other', 'wave': 4}]}"))
                .deploys("other")
                .inWave(4)
                .before("stock");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "'pins': [{'object': 'c', 'wave': 1}, {'object': 'a', 'wave': 2}] | c,b,a | c is pinned to wave 1, but needs a, which is pinned to wave 2. The chain of needs: c -> b -> a.",
                "'maxSize': 2, 'pins': [{'object': 'c', 'wave': 1}] | c,b,a | needs 2 other objects",
                "'prioritize': ['c'], 'pins': [{'object': 'a', 'wave': 2}] | c,b,a | goes with the priority, which ends with wave 1",
                "'prioritize': ['c'], 'pins': [{'object': 'x', 'wave': 1}] | x | it follows the priority",
                "'pins': [{'object': 'x', 'wave': 1}, {'object': 'y', 'wave': 2}] | x,y | x is pinned to wave 1, but needs y",
                "'pins': [{'object': 'a', 'wave': 9}] | a | would leave wave 4 empty",
                "'pins': [{'object': 'a', 'wave': 1}, {'object': 'A', 'wave': 2}] | a | to wave 1 and to wave 2",
                "'exclude': ['a'], 'pins': [{'object': 'a', 'wave': 1}] | a | isn't planned (excluded)",
                "'ignoreEdges': [{'from': 'b', 'to': 'a'}], 'addEdges': [{'from': 'b', 'to': 'a'}] | b,a | both added and ignored"
            })
    void aContradictionGivesItsChain(String options, String chain, String words) {
        TestEstate estate = estate().table("a")
                .view("b")
                .needs("a")
                .procedure("c")
                .needs("b")
                .table("x")
                .needs("y")
                .table("y")
                .needs("x");

        assertThatThrownBy(() -> estate.plan("{" + options + "}"))
                .hasMessageContaining(words)
                .isInstanceOfSatisfying(
                        SteeringException.class,
                        refusal -> assertThat(refusal.chain()).containsExactly(chain.split(",", -1)));
    }

    @Test
    void aNameMustFitOneObject() {
        TestEstate estate = estate().table("a.customer").table("b.customer");

        assertThatThrownBy(() -> estate.plan("{'pins': [{'object': 'customer', 'wave': 1}]}"))
                .hasMessageContaining("fits 2 objects: a.customer");
        assertThatThrownBy(() -> estate.plan("{'addEdges': [{'from': 'a.custmer', 'to': 'b.customer'}]}"))
                .hasMessageContaining("nearest names are a.customer");
        assertThatThrownBy(() -> estate.plan("{'ignoreEdges': [{'from': 'a.customer', 'to': 'b.customer'}]}"))
                .hasMessageContaining("has no direct need");
    }

    @Test
    void correctionsChangeTheGraphAndShowInThePlan() {
        JsonNode plan = estate().table("a")
                .needs("b")
                .table("b")
                .needs("a")
                .table("old")
                .view("v")
                .needs("old")
                .view("w")
                .needs("v")
                .table("c")
                .plan(
                        "{'exclude': ['ol?'], 'ignoreEdges': [{'from': 'b', 'to': '*'}], 'addEdges': [{'from': 'b', 'to': 'c'}]}");

        assertThatPlan(plan)
                .deploysExactly("c", "b", "a", "v", "w")
                .has("/cycles", "[]")
                .has("/excludedEdges/byReason", "{'excluded': 1, 'ignored': 1}")
                .has("/steering/addedEdges", "[{'from': 'b', 'to': 'c'}]")
                .has("/steering/excluded/0/matches", "['old']")
                .has(
                        "/blockers",
                        "[{'id': 'old', 'name': 'old', 'reason': 'excluded', 'holdsUp': 2, 'directUsers': 1, 'firstWave': 2}]");
    }

    @Test
    void aRingIsSplitAtOneEdge() {
        TestEstate ring = estate();
        IntStream.range(0, 200).forEach(at -> ring.table("t" + at).needs("t" + ((at + 1) % 200)));
        ring.view("v").needs("t7");

        JsonNode plan = ring.plan("{'splitCycles': true}");

        assertThatPlan(plan)
                .has("/statistics/deferredEdges", "1")
                .has("/cycles/0/size", "200")
                .hasObject("v", "totalDependencies", "200");
        assertThat(plan.at("/statistics/waveSizes/max").asInt()).isLessThanOrEqualTo(80);
        assertThat(plan.at("/partitions/0/dependsOn")).isEmpty();
    }

    @Test
    void aSmallCycleDefersTheFewestEdgesThereAre() {
        Random random = new Random(6);
        for (int round = 0; round < 60; round++) {
            int size = 4 + random.nextInt(4);
            boolean[][] needs = new boolean[size][size];
            TestEstate estate = estate();
            for (int dependent = 0; dependent < size; dependent++) {
                estate.table("t" + dependent);
                for (int needed = 0; needed < size; needed++) {
                    needs[dependent][needed] = dependent != needed && random.nextBoolean();
                    estate.needs(needs[dependent][needed] ? new String[] {"t" + needed} : new String[0]);
                }
            }

            assertThatPlan(estate.plan("{'maxSize': 3, 'splitCycles': true}"))
                    .has(
                            "/statistics/deferredEdges",
                            ""
                                    + fewestUnmet(
                                            needs,
                                            IntStream.range(0, size).boxed().toList()));
        }
    }

    private static long fewestUnmet(boolean[][] needs, List<Integer> open) {
        return open.stream()
                .mapToLong(first ->
                        open.stream().filter(other -> needs[first][other]).count()
                                + fewestUnmet(
                                        needs,
                                        open.stream()
                                                .filter(other -> !other.equals(first))
                                                .toList()))
                .min()
                .orElse(0);
    }
}
