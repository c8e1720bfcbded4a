package io.waveplan.testing;

import static io.waveplan.testing.TestProject.ok;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.waveplan.database.target.LossKind;
import io.waveplan.testing.Api.Answer;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;

/** A project whose waves are run from one database into another. */
public record TestRun(TestProject project, TestDatabase source, TestDatabase target) {
    private static final AtomicInteger MADE = new AtomicInteger();

    /** Reads the source's catalog. The system is only a label: a source of {@link OtherVendor} needs converting. */
    public static TestRun of(Api api, String system, TestDatabase source, String targetSystem, TestDatabase target) {
        String code = "RUN-" + MADE.incrementAndGet();
        TestProject project = new TestProject(api, code, null);
        String charter = "{'name': 'A move', 'code': '%s', 'source': '%s', 'target': '%s'}"
                .formatted(code, system, targetSystem);
        ok(api.send(api.request("POST", "/projects", charter.replace('\'', '"'))));
        ok(project.send("PUT", "/catalog", "{'connection': '%s'}".formatted(source.name())));
        return new TestRun(project, source, target);
    }

    public static TestRun of(Api api, TestDatabase source, TestDatabase target) {
        return of(api, "PostgreSQL", source, "postgresql", target);
    }

    /** Puts all objects into wave 1, and approves it. */
    @CanIgnoreReturnValue
    public TestRun inOneWave() {
        List<String> ids = project.all("/objects").stream()
                .map(object -> object.get("id").asString())
                .toList();
        ok(send("POST", "/waves", Map.of("name", "All", "objects", ids)));
        project.approve(1);
        return this;
    }

    @CanIgnoreReturnValue
    public TestRun accepting(LossKind... kinds) {
        ok(send("POST", "/losses", Map.of("accept", kinds)));
        return this;
    }

    public TestRun through(Api api) {
        return new TestRun(project.through(api), source, target);
    }

    /** Posts the two connections to a path below the project's waves. */
    public Answer post(String path) {
        return send("POST", "/waves/" + path, Map.of("source", source.name(), "target", target.name()));
    }

    /** Runs a wave until it has nothing more to do. */
    public JsonNode run(int wave) {
        ok(post(wave + "/run"));
        return settled(wave);
    }

    public void runToItsEnd(int wave) {
        JsonNode run = run(wave);
        assertThat(run.get("state").asString())
                .as(() -> run + "\n" + String.join("\n", unfinished(wave)))
                .isEqualTo("done");
    }

    public void assertTargetMatchesSource() {
        assertThat(target.definitions()).containsExactlyElementsOf(source.definitions());
        assertThat(target.rows()).containsExactlyElementsOf(source.rows());
    }

    public JsonNode settled(int wave) {
        return awaitRun(wave, state -> !List.of("queued", "running", "stopping").contains(state));
    }

    @CanIgnoreReturnValue
    public JsonNode awaitRun(int wave, Predicate<String> state) {
        return await().atMost(Duration.ofMinutes(2))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(25))
                .until(
                        () -> project.get("/waves/" + wave + "/run"),
                        run -> state.test(run.get("state").asString()));
    }

    /** Each unfinished object as {@code id task: its error, or what it waits for}. */
    public List<String> unfinished(int wave) {
        return project.all("/waves/" + wave + "/run/objects?limit=7").stream()
                .filter(object -> !object.get("task").isNull())
                .map(object -> "%s %s: %s"
                        .formatted(
                                object.get("id").asString(),
                                object.get("task").asString(),
                                object.get(object.get("error").isNull() ? "waitsFor" : "error")
                                        .asString("")))
                .toList();
    }

    public List<String> log(String id) {
        return project.all("/object/log?limit=2&id=" + URLEncoder.encode(id, UTF_8)).stream()
                .map(line -> line.get("text").asString())
                .toList();
    }

    public Answer write(String id, String sql) {
        return send("PUT", "/object/translation?id=" + URLEncoder.encode(id, UTF_8), Map.of("sql", sql));
    }

    private Answer send(String method, String path, Object body) {
        Api api = project.api();
        return api.send(api.request(method, "/projects/" + project.code() + path, Plans.JSON.writeValueAsString(body)));
    }
}
