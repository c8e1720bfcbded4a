package io.waveplan;

import static io.waveplan.testing.TestEstate.estate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waveplan.testing.Api.Answer;
import io.waveplan.testing.Jar;
import io.waveplan.testing.Postgres;
import io.waveplan.testing.Shop;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real processes: the first start with keys, replicas that share one PostgreSQL, a kill and a shutdown. */
class DeploymentIT {
    private static final String PASSWORD = "the-database-password";

    @TempDir
    Path folder;

    @Test
    void replicasShareOneKeyAndFinishEachOthersRuns() throws IOException {
        Files.writeString(
                folder.resolve("large.jsonl"),
                estate().table("hub").many(80_000, "view", "v", "hub").jsonLines());
        Jar jar = new Jar(folder);
        String database = "--spring.datasource.url=" + Postgres.newDatabase() + "&password=" + PASSWORD;
        String keys = "--waveplan.access.required=true";

        try (Jar.Service first = jar.serve(List.of(), database, keys, "--waveplan.data-dir=first");
                Jar.Service second = jar.serve(List.of(), database, keys, "--waveplan.data-dir=second")) {
            Path keyFile = folder.resolve("first/admin.key");
            String key = Files.readString(keyFile).strip();
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(keyFile)))
                    .isEqualTo("rw-------");
            assertThat(folder.resolve("second")).isEmptyDirectory();
            assertThat(second.api().get("/waves").status()).isEqualTo(401);
            Answer stored = first.api().with(key).sendAndWait(first.api().post(Shop.form()));
            assertThat(second.api().with(key).get(stored.header("Location")).body())
                    .isEqualTo(stored.body());

            Function<Jar.Service, HttpRequest.Builder> large = service ->
                    service.api().post("{'projectPath': 'large.jsonl'}").header("Idempotency-Key", "large");
            String id = first.api().with(key).send(large.apply(first)).text("id");
            String started = "Started attempt 1";
            Jar.Service worker = await().pollInterval(Duration.ofMillis(10))
                    .until(
                            () -> Stream.of(first, second)
                                    .filter(service -> service.logOf(id).contains(started))
                                    .findAny(),
                            Optional::isPresent)
                    .orElseThrow();
            worker.close();
            Jar.Service survivor = worker.equals(first) ? second : first;

            Answer plan = survivor.api().with(key).sendAndWait(large.apply(survivor));

            assertThat(plan.text("id")).isEqualTo(id);
            assertThat(plan.json().at("/graphSummary/nodes").asInt()).isEqualTo(80_001);
            assertThat(survivor.logOf(id)).contains("Started attempt 2");
            assertThat(List.of(first.log(), second.log()))
                    .allSatisfy(log -> assertThat(log)
                            .contains(keyFile.toRealPath().toString())
                            .doesNotContain(key, PASSWORD));
        }
    }

    @Test
    void aShutdownAnswersThoseWhoWaitAndKeepsTheirRuns() throws IOException {
        Files.writeString(
                folder.resolve("large.jsonl"),
                estate().many(80_000, "table", "t").jsonLines());
        Jar jar = new Jar(folder);
        Answer held;
        try (Jar.Service service = jar.serve(List.of(), "--db-scheduler.shutdown-max-wait=200ms")) {
            CompletableFuture<Answer> waiting = service.api()
                    .sendAsync(
                            service.api().post("{'projectPath': 'large.jsonl'}").header("Prefer", "wait=120"));
            await().pollInterval(Duration.ofMillis(10))
                    .until(() -> service.log().contains("Started attempt 1"));

            service.process().destroy();
            held = waiting.join();
            service.process().onExit().join();
        }

        assertThat(held.status()).isEqualTo(202);
        try (Jar.Service restarted = jar.serve(List.of())) {
            assertThat(restarted.api().poll(held.header("Location")).status()).isEqualTo(200);
        }
    }
}
