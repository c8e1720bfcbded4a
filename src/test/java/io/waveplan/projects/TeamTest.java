package io.waveplan.projects;

import static io.waveplan.testing.TestEstate.estate;
import static io.waveplan.testing.TestProject.ids;
import static io.waveplan.testing.TestProject.ok;
import static io.waveplan.testing.TestProject.where;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.estate.Estate;
import io.waveplan.testing.Api;
import io.waveplan.testing.Api.Answer;
import io.waveplan.testing.ServiceTest;
import io.waveplan.testing.Shape;
import io.waveplan.testing.TestEstate;
import io.waveplan.testing.TestProject;
import java.net.http.HttpRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Many people on one project: from start to end, and all at once. */
class TeamTest extends ServiceTest {
    private static final int CALLERS = 20;

    /** The way in for each of the callers. */
    Api apiOf(int caller) {
        return api;
    }

    @Test
    void aGeneratedEstateGoesFromEmptyToCompletedAndFrozenWavesNeverChange() {
        TestProject project = TestProject.of(api, warehouse());
        project.generate(", 'maxSize': 30");
        Map<Integer, JsonNode> frozen = new HashMap<>();
        String debt = null;
        for (int number = 1; project.get("").get("state").asString().equals("active"); number++) {
            TestProject turn = project.through(apiOf(number));
            turn.approveAndStart(number);
            if (number == 2) {
                debt = turn.wave(2).at("/objects/0").asString();
                ok(turn.transition("skip", debt));
            }
            workOff(turn.as("worker " + number % 3), number);
            assertThat(turn.stateOf(number)).isEqualTo("done");
            frozen.put(number, recordOf(turn.wave(number)));
            if (number == 4) {
                turn.approve(5);
                assertThat(turn.load(warehouse().many(25, "view", "DW.dbo.late", debt))
                                .get("addedCount")
                                .asInt())
                        .isEqualTo(25);
                ok(turn.transition("unskip", debt));
                turn.generate(", 'ordering': 'dependency', 'maxSize': 50");
            }
            frozen.forEach(
                    (wave, record) -> assertThat(recordOf(project.wave(wave))).isEqualTo(record));
        }

        JsonNode end = project.get("");
        assertThat(end.at("/progress/finished").asInt()).isEqualTo(325);
        assertThat(end.get("wavesDone").asInt()).isEqualTo(frozen.size()).isGreaterThan(6);
        assertThat(end.at("/progress/tablesMigrated")).isEqualTo(end.at("/progress/tables"));
        assertThat(api.get("/projects?state=completed").json().findValuesAsString("code"))
                .contains(project.code());
    }

    @Test
    void ofTwentyWhoClaimOneObjectOneWins() {
        TestProject project = TestProject.generated(api, estate().table("t"));

        List<Answer> answers = race(caller -> project.through(apiOf(caller))
                .as("user " + caller)
                .request("POST", "/transitions", "{'status': 'begin', 'ids': ['t']}"));

        String owner = project.object("t").get("owner").asString();
        assertThat(answers)
                .filteredOn(answer -> answer.status() == 200)
                .singleElement()
                .satisfies(won ->
                        assertThat(won.json().at("/items/0/owner").asString()).isEqualTo(owner));
        assertThat(answers).filteredOn(answer -> answer.status() != 200).allSatisfy(lost -> {
            assertThat(lost.outcome()).isEqualTo("409 already-claimed");
            assertThat(lost.text("detail")).contains(owner);
        });
        assertThat(project.get("/history?object=t").get("total").asInt()).isOne();
    }

    @Test
    void ofTwentyWhoMoveOneObjectOneWins() {
        TestProject project = TestProject.of(api, estate().table("t"));
        IntStream.range(0, CALLERS).forEach(caller -> project.addWave("Wave of " + caller));
        String etag = project.etag();

        List<Answer> answers = race(caller -> project.through(apiOf(caller))
                .request("POST", "/moves", "{'ids': ['t'], 'toWave': " + (caller + 1) + "}")
                .header("If-Match", etag));

        int wave = project.object("t").get("wave").asInt();
        assertThat(answers.get(wave - 1).status()).isEqualTo(200);
        assertThat(answers).filteredOn(answer -> answer.status() == 412).hasSize(CALLERS - 1);
        assertThat(project.waves()).filteredOn(listed -> listed.endsWith(" t")).hasSize(1);
    }

    @Test
    void noChangeIsLostBesideReloadsAndRegenerations() {
        TestEstate estate = estate().many(CALLERS, "table", "t");
        TestProject project = TestProject.generated(api, estate);
        long version = project.get("").get("version").asLong();

        List<Answer> answers = race(caller -> {
            TestProject own = project.through(apiOf(caller));
            return caller == 3
                    ? own.api().request("PUT", "/projects/" + project.code() + "/catalog", estate.form())
                    : caller == 6
                            ? own.request("POST", "/waves/generate", "{'confirm': true, 'maxSize': 5}")
                            : own.request("POST", "/transitions", "{'status': 'begin', 'ids': ['t" + caller + "']}");
        });

        assertThat(answers).extracting(Answer::outcome).containsOnly("200");
        for (int reader = 0; reader < 2; reader++) {
            TestProject seen = project.through(apiOf(reader));
            assertThat(seen.next()).containsExactlyInAnyOrder("t3", "t6");
            assertThat(seen.waves()).hasSize(4);
            assertThat(seen.get("").get("version").asLong()).isEqualTo(version + CALLERS);
        }
    }

    private List<Answer> race(IntFunction<HttpRequest.Builder> request) {
        List<CompletableFuture<Answer>> sent = IntStream.range(0, CALLERS)
                .mapToObj(caller -> api.sendAsync(request.apply(caller)))
                .toList();
        return sent.stream().map(CompletableFuture::join).toList();
    }

    private static void workOff(TestProject worker, int wave) {
        String ready = "/objects/next" + where("planning.wave = " + wave);
        for (List<String> ids = ids(worker.get(ready).get("items"));
                !ids.isEmpty();
                ids = ids(worker.get(ready).get("items"))) {
            ok(worker.transition("begin", ids.toArray(String[]::new)));
            for (JsonNode mine = worker.get("/objects/mine");
                    mine.get("total").asInt() > 0;
                    mine = worker.get("/objects/mine")) {
                mine.get("items")
                        .forEach(group -> ok(worker.complete(
                                group.get("task").asString(),
                                ids(group.get("objects")).toArray(String[]::new))));
            }
        }
    }

    private static JsonNode recordOf(JsonNode wave) {
        return ((ObjectNode) wave)
                .retain(
                        "number",
                        "name",
                        "state",
                        "objects",
                        "dependsOn",
                        "plannedStart",
                        "plannedEnd",
                        "actualStart",
                        "actualEnd");
    }

    private static TestEstate warehouse() {
        Estate made = Shape.WAREHOUSE.estate(300, 8);
        TestEstate estate = estate();
        for (int unit = 0; unit < made.units().size(); unit++) {
            estate.unit(
                    made.unit(unit).type().category(), made.unit(unit).name().qualified());
            IntStream.range(made.firstEdge(unit), made.endEdge(unit))
                    .forEach(edge ->
                            estate.needs(made.unit(made.target(edge)).name().qualified()));
        }
        return estate;
    }
}
