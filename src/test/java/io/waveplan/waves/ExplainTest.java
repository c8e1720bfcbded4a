package io.waveplan.waves;

import static io.waveplan.testing.PlanAssert.assertThatPlan;
import static io.waveplan.testing.TestEstate.estate;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.testing.ServiceTest;
import io.waveplan.testing.TestEstate;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ExplainTest extends ServiceTest {
    private String run;

    @BeforeEach
    void plan() {
        TestEstate estate = estate().table("s.base")
                .view("s.lookup")
                .needs("s.base")
                .function("s.f")
                .needs("s.lookup")
                .table("s.t")
                .needs("s.f")
                .view("s.v")
                .needs("s.t", "ghost")
                .view("s.w")
                .needs("s.v")
                .procedure("s.load")
                .needsBy("INSERT", "s.t")
                .procedure("s.ping")
                .needs("s.pong")
                .procedure("s.pong")
                .needs("s.ping")
                .procedure("s.legacy")
                .needsBy("UPDATE", "s.base")
                .with("{'inScope': false}")
                .table("p.a")
                .view("p.b")
                .needs("p.a")
                .procedure("p.pay")
                .needs("p.b")
                .table("q.a");
        run = api.sendAndWait(api.post(estate.form().field("prioritize", "*pay")))
                .header("Location");
    }

    @Test
    void givesThePatternAndTheChainBehindAPriority() {
        JsonNode reason = explain("P.A").at("/reasons/0");

        assertThat(reason.get("code").asString()).isEqualTo("priority");
        assertThat(reason.get("pattern").asString()).isEqualTo("*pay");
        assertThat(reason.get("chain").findValuesAsString("id")).containsExactly("p.pay", "p.b", "p.a");
    }

    @Test
    void givesWhatPulledAnObjectForward() {
        JsonNode explanation = explain("lookup");

        assertThat(chain(explanation, "pulledForward")).containsExactly("s.t", "s.f", "s.lookup");
        assertThat(explanation.get("wave").asInt()).isEqualTo(2);
    }

    @Test
    void givesTheChainOfNeedsTheEarliestWaveAndTheBlocker() {
        JsonNode explanation = explain("s.w");

        assertThat(chain(explanation, "needs")).containsExactly("s.w", "s.v", "s.t", "s.f", "s.lookup", "s.base");
        assertThat(chain(explanation, "blocked")).containsExactly("s.w", "s.v", "ghost");
        assertThat(explanation.get("earliestWave").asInt()).isEqualTo(3);
        assertThat(explain("s.load").get("earliestWave").asInt()).isEqualTo(2);
        assertThat(chain(explain("ping"), "cycle")).containsExactly("s.ping", "s.pong", "s.ping");
    }

    @Test
    void pagesEachSideNearestFirst() {
        List<String> found = new ArrayList<>();
        String next = run + "/explain?object=s.base&limit=2";
        while (next != null) {
            JsonNode page = api.get(next).json().get("downstream");
            assertThat(page.get("total").asInt()).isEqualTo(6);
            page.get("items").forEach(item -> found.add(item.get("id").asString() + item.get("distance")));
            next = page.get("next").asString(null);
        }

        assertThat(found).containsExactly("s.lookup1", "s.f2", "s.t3", "s.load4", "s.v4", "s.w5");
    }

    @Test
    void explainsWhatIsNotPlanned() {
        JsonNode ghost = explain("ghost");

        assertThat(ghost.get("wave").isNull()).isTrue();
        assertThat(ghost.at("/reasons/0/detail").asString()).contains("doesn't define it", "need it: 2");
    }

    @Test
    void refusesANameThatFitsNoneOrSeveral() {
        assertThat(api.get(run + "/explain?object=lokup").outcome()).isEqualTo("404 object-not-found");
        assertThat(api.get(run + "/explain?object=a").text("detail")).contains("p.a", "q.a");
        assertThat(api.get(run + "/explain").outcome()).isEqualTo("400 invalid-option");
    }

    @Test
    void thePlanHasItsBlockersItsCriticalPathAndTheTablesInBothSystems() {
        assertThatPlan(api.get(run).json())
                .has(
                        "/blockers",
                        "[{'id': 'ghost', 'name': 'ghost', 'reason': 'missing', 'holdsUp': 2, 'directUsers': 1, 'firstWave': 3}]")
                .has("/concurrency/steps", "[[1, 2], [3, 4]]")
                .has("/concurrency/criticalPath", "[2, 4]")
                .has("/dualRun/tablesAfterWave", "[0, 2, 2, 1]")
                .has(
                        "/dualRun/tables/1",
                        "{'id': 's.t', 'name': 's.t', 'wave': 2, 'untilWave': 4, 'writers': ['s.load']}");
        assertThat(api.get(run + "/dual-run?wave=4").json().findValuesAsString("id"))
                .containsExactly("s.base");
        assertThat(api.get(run + "/dual-run?wave=3&limit=1").text("next")).endsWith("after=1");
    }

    private JsonNode explain(String object) {
        return api.get(run + "/explain?object=" + object).json();
    }

    private static List<String> chain(JsonNode explanation, String code) {
        return explanation
                .get("reasons")
                .valueStream()
                .filter(reason -> reason.get("code").asString().equals(code))
                .flatMap(reason -> reason.get("chain").findValuesAsString("id").stream())
                .toList();
    }
}
