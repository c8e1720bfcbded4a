package io.waveplan.waves;

import static io.waveplan.testing.TestEstate.estate;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.github.kagkarlsson.scheduler.Scheduler;
import com.github.kagkarlsson.scheduler.task.TaskInstanceId;
import io.waveplan.testing.Api;
import io.waveplan.testing.Api.Answer;
import io.waveplan.testing.Api.Form;
import io.waveplan.testing.Mutations;
import io.waveplan.testing.OwnService;
import io.waveplan.testing.Packed;
import io.waveplan.testing.Plans;
import io.waveplan.waves.store.PlanRun;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each limit is a setting, and its refusal names it. */
class LimitsTest {
    private static OwnService service;
    private static Api api;

    @BeforeAll
    static void start(@TempDir Path folder) {
        service = OwnService.start(
                folder,
                Stream.of(
                                "upload-size=100KB",
                                "request-size=2KB",
                                "unpacked-size=3MB",
                                "entry-size=1MB",
                                "value-length=20000",
                                "archive-depth=1",
                                "json-depth=10",
                                "objects=5",
                                "edges=3",
                                "patterns=2",
                                "pattern-length=12",
                                "queued-runs=1")
                        .map("waveplan.limits."::concat)
                        .toArray(String[]::new));
        api = service.api();
    }

    @AfterAll
    static void stop() {
        service.close();
    }

    @Test
    void aRequestPastALimitIsRefusedAtOnce() {
        assertRefused(api.post(new Form().file("a.zip", new byte[200_000])), 413, "upload-size");
        assertRefused(api.post("{'projectPath': '" + "a".repeat(3000) + "'}"), 413, "request-size");
        assertRefused(api.post(small().field("options", " ".repeat(3000))), 413, "request-size");
        assertRefused(api.post("{'projectPath': 'examples', 'prioritize': ['a', 'b', 'c']}"), 422, "limits.patterns");
        assertRefused(api.post(small().field("prioritize", "*a*a*a*a*a*a*b")), 422, "pattern-length");
    }

    @Test
    void anInputPastALimitFailsItsRun() throws IOException {
        String longText = "x".repeat(30_000);
        byte[] zip = new Packed().add("padding", new byte[4 << 20]).zip();

        assertRefused(api.post(estate().many(6, "table", "t").form()), 422, "(objects)");
        assertRefused(api.post(estate().view("v").needs("a", "b", "c", "d").form()), 422, "(edges)");
        assertRefused(api.post(new Form().file("a.zip", zip)), 422, "(unpacked-size)");
        assertRefused(
                api.post(new Form().file("a.zip", new Packed().add("b.zip", zip).zip())), 422, "(archive-depth)");
        assertRefused(
                zipped("registry/a.json", "{'id': '" + longText + "'}"),
                422,
                "20,000 characters, which is the limit (value-length)");
        assertRefused(
                zipped("registry/a.json", "{'id': 'a', 'x': " + "[".repeat(11) + "]".repeat(11) + "}"),
                422,
                "10 levels deep, which is the limit (json-depth)");
        assertRefused(
                zipped("registry/a.json", "{'id': 'a', 'x': [" + "1,".repeat(1 << 20) + "1]}"), 422, "(entry-size)");
        assertRefused(
                zipped("objects.csv", "name,type\nt,table" + ("," + "x".repeat(9000)).repeat(200)),
                422,
                "(entry-size)");
        assertRefused(
                zipped("registry/a.json", "{'id': 'a', 'x': " + "1".repeat(2000) + "}"), 422, "Number value length");
        assertRefused(zipped("objects.csv", "name,type\nt,table\n" + longText + ",table\n"), 422, "(value-length)");
        assertRefused(
                zipped(
                        "manifest.json",
                        "{'metadata': {'dbt_schema_version': 'dbt/manifest/v12'}, 'nodes': {'model.a': {'name': '"
                                + longText + "'}}}"),
                422,
                "(value-length)");
        assertRefused(
                api.post(new Form()
                        .file("a.xlsx", new Packed().add("xl/a.xml", longText).zip())),
                422,
                "(value-length)");
    }

    @Test
    void aFullQueueSaysWhenToComeBackButStillKnowsARepeat() {
        Scheduler scheduler = service.context().getBean(Scheduler.class);
        Supplier<Answer> keyed = () -> api.send(api.post(small()).header("Idempotency-Key", "queue"));
        String run = api.sendAndWait(api.post(small()).header("Idempotency-Key", "queue"))
                .text("id");
        await().until(() -> scheduler
                .getScheduledExecution(TaskInstanceId.of(PlanRun.JOB.name(), run))
                .isEmpty());
        service.jdbc()
                .sql("update runs set status = 'queued' where id = ?")
                .param(run)
                .update();

        Answer refused = api.send(api.post(small()));
        Answer repeated = keyed.get();
        api.delete("/waves/" + run);

        assertThat(refused.outcome()).isEqualTo("429 queue-full");
        assertThat(refused.header("Retry-After")).isEqualTo("5");
        assertThat(repeated.text("id")).isEqualTo(run);
    }

    @Test
    void aDamagedRequestIsNeverOurFailure() {
        byte[] request = Plans.json(
                        "{'projectPath': 'examples', 'minSize': 2, 'prioritize': ['a*'], 'ordering': 'level', 'workspace': 'w'}")
                .toString()
                .getBytes(UTF_8);

        for (int seed = 0; seed < 300; seed++) {
            Answer answer = api.sendAndWait(
                    api.post("").POST(HttpRequest.BodyPublishers.ofByteArray(new Mutations(seed).of(request))));
            assertThat(answer.status()).as("seed %d: %s", seed, answer.json()).isIn(400, 422);
        }
    }

    private static Form small() {
        return estate().table("t").form();
    }

    private static HttpRequest.Builder zipped(String name, String content) throws IOException {
        return api.post(new Form()
                .file(
                        "a.zip",
                        new Packed().add(name, content.replace('\'', '"')).zip()));
    }

    private static void assertRefused(HttpRequest.Builder request, int status, String limit) {
        Answer answer = api.sendAndWait(request);
        assertThat(answer.status() + " " + answer.text("detail"))
                .startsWith(status + " ")
                .contains(limit);
    }
}
