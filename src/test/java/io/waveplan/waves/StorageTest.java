package io.waveplan.waves;

import static io.waveplan.testing.TestEstate.estate;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.waveplan.platform.jobs.JobQueue;
import io.waveplan.platform.memory.MemoryBudget;
import io.waveplan.testing.Api;
import io.waveplan.testing.Api.Answer;
import io.waveplan.testing.ServiceTest;
import io.waveplan.testing.Shop;
import io.waveplan.waves.store.PlanRun;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.simple.JdbcClient;

/** What rests on the database. {@link OnPostgresTest} runs it again there. */
class StorageTest extends ServiceTest {
    private static final String SAMPLE = "{'projectPath': 'retail'}";

    @Autowired
    JdbcClient jdbc;

    @Test
    void requestsWithOneKeyAtOneMomentMakeOneRunAndAllGetItsPlan() {
        String key = UUID.randomUUID().toString();
        long before = runCount();

        List<Answer> answers = Stream.generate(() ->
                        api.sendAsync(api.post(Shop.form()).headers("Idempotency-Key", key, "Prefer", "wait=120")))
                .limit(8)
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .toList();

        assertThat(answers).extracting(Answer::status).containsOnly(201);
        assertThat(answers.stream().map(answer -> answer.text("id")).distinct()).hasSize(1);
        assertThat(runCount()).isEqualTo(before + 1);
    }

    @Test
    void aKeyStandsForOneRequestUntilItsRunIsDeleted() {
        String key = UUID.randomUUID().toString();
        Function<HttpRequest.Builder, Answer> send = request -> api.send(request.header("Idempotency-Key", key));
        String run = send.apply(api.post(SAMPLE)).header("Location");

        assertThat(send.apply(api.post(SAMPLE)).header("Location")).isEqualTo(run);
        assertThat(send.apply(api.post("{'projectPath': 'retail', 'maxSize': 9}"))
                        .outcome())
                .isEqualTo("422 idempotency-key-reused");
        api.delete(run);
        String upload = send.apply(api.post(Shop.form())).header("Location");
        assertThat(upload).isNotNull().isNotEqualTo(run);
        assertThat(send.apply(api.post(Shop.form())).header("Location")).isEqualTo(upload);
        assertThat(send.apply(api.post(estate().table("other").form())).outcome())
                .isEqualTo("422 idempotency-key-reused");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "/sections/objects", "/objects", "/export?format=csv"})
    void anAnswerIsGzippedAndTagged(String call) throws IOException {
        String address = api.sendAndWait(api.post(SAMPLE)).header("Location") + call;
        Answer plain = api.get(address);

        Answer packed = api.send(api.request(address).header("Accept-Encoding", "gzip"));
        Answer unchanged = api.send(api.request(address).header("If-None-Match", packed.header("ETag")));

        assertThat(new GZIPInputStream(new ByteArrayInputStream(packed.body())).readAllBytes())
                .isEqualTo(plain.body());
        assertThat(unchanged.status()).isEqualTo(304);
        assertThat(plain.header("Cache-Control")).isEqualTo("no-cache, private");
    }

    @Test
    void aGzippedDownloadThatFailsHalfwayDoesNotPassForWhole() {
        Answer plan = api.sendAndWait(api.post(estate().many(3000, "table", "t").form()));
        jdbc.sql("update run_chunks set content = substr(content, 1, length(content) - 100) where run_id = ?")
                .param(plan.text("id"))
                .update();

        assertThatThrownBy(() -> api.send(api.request(plan.header("Location")).header("Accept-Encoding", "gzip")))
                .hasCauseInstanceOf(IOException.class);
    }

    @Test
    void theListsTagChangesWithIt() {
        String tag = api.get("/waves").header("ETag");
        api.sendAndWait(api.post(SAMPLE));

        assertThat(api.send(api.request("/waves").header("If-None-Match", tag)).status())
                .isEqualTo(200);
    }

    /** The rows are those that a kill during the second, or the third, try leaves. */
    @ParameterizedTest
    @CsvSource({"1, 200", "2, 500 worker-lost"})
    void aRunIsFailedOnceThreeWorkersAreLost(int lostBefore, String outcome, @Autowired JobQueue jobs) {
        Answer run = api.sendAndWait(api.post(SAMPLE));
        jdbc.sql("update runs set status = 'running', lost_tries = ? where id = ?")
                .params(lostBefore, run.text("id"))
                .update();

        await().until(() -> jobs.enqueue(PlanRun.JOB, run.text("id")));

        assertThat(api.poll(run.header("Location")).outcome()).isEqualTo(outcome);
    }

    @Test
    void aLargeRunWaitsInTheQueueForRoomWhileSmallOnesPass(@Autowired MemoryBudget memory) {
        Answer large;
        try (var others = memory.claim(memory.maxClaimBytes())) {
            large = api.send(api.post(estate().many(90_000, "table", "t").form()));
            await().atMost(Duration.ofMinutes(1))
                    .until(() -> jdbc.sql("select memory from runs where id = ?")
                                    .param(large.text("id"))
                                    .query(Long.class)
                                    .single()
                            > 0);

            assertThat(api.sendAndWait(api.post(SAMPLE)).status()).isEqualTo(201);
            assertThat(api.get(large.header("Location")).text("status")).isEqualTo("queued");
        }
        assertThat(api.poll(large.header("Location")).status()).isEqualTo(200);
    }

    @Test
    void textThatADatabaseCannotHoldIsNoFailure() {
        Api.Form form =
                new Api.Form().file("a\0.jsonl", estate().table("t").jsonLines().getBytes(UTF_8));

        assertThat(api.sendAndWait(api.post(form)).status()).isIn(201, 400);
        assertThat(api.get("/waves?after=a%00b").outcome()).isEqualTo("400 invalid-option");
        assertThat(api.send(api.post(Shop.form().field("workspace", "a\0b"))).outcome())
                .isEqualTo("400 invalid-option");
    }

    @Test
    void metricsCountRunsAndNameNothing() {
        String id = api.sendAndWait(api.post(Shop.form())).text("id");
        api.get("/waves/" + id + "/objects?name=Invoice");

        assertThat(new String(api.get("/actuator/prometheus").body(), UTF_8))
                .contains(
                        "waveplan_runs{status=\"queued\"}",
                        "waveplan_run_duration_seconds_count{outcome=\"succeeded\"}",
                        "waveplan_run_queued_seconds_bucket",
                        "waveplan_run_objects_sum",
                        "waveplan_upload_bytes_sum",
                        "waveplan_memory_claimed_bytes")
                .doesNotContain("Invoice", "estate.jsonl", id);
    }

    private long runCount() {
        return jdbc.sql("select count(*) from runs").query(Long.class).single();
    }
}
