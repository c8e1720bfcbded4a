package io.waveplan.waves;

import static io.waveplan.testing.TestEstate.estate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.github.kagkarlsson.scheduler.Scheduler;
import io.micrometer.core.instrument.MeterRegistry;
import io.waveplan.platform.memory.MemoryBudget;
import io.waveplan.testing.Api;
import io.waveplan.testing.Api.Answer;
import io.waveplan.testing.OwnService;
import io.waveplan.testing.Postgres;
import io.waveplan.testing.Shop;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One replica only answers, as its scheduler is paused, and the other does all the work. */
class ReplicasTest {
    @TempDir
    static Path folder;

    private static OwnService front;
    private static OwnService back;

    @BeforeAll
    static void start() {
        String database = "spring.datasource.url=" + Postgres.newDatabase();
        front = OwnService.start(folder.resolve("front"), database);
        back = OwnService.start(folder.resolve("back"), database);
        front.context().getBean(Scheduler.class).pause();
    }

    @AfterAll
    static void stop() {
        front.close();
        back.close();
    }

    @Test
    void aWaitingRequestLearnsOfAnEndOnAnotherReplica() {
        Api api = front.api();

        Answer plan =
                api.send(api.post(Shop.form()).header("Prefer", "wait=300").timeout(Duration.ofMinutes(1)));

        assertThat(plan.status()).isEqualTo(201);
        assertThat(front.context()
                        .getBean(MeterRegistry.class)
                        .find("waveplan.run.duration")
                        .timers())
                .isEmpty();
    }

    @Test
    void aDeleteStopsAWorkerOnAnotherReplica() {
        MemoryBudget memory = back.context().getBean(MemoryBudget.class);
        Api api = front.api();
        await().until(() -> memory.claimed() == 0);

        // With little room left, the run waits in the middle of its work.
        try (var others = memory.await(memory.maxClaimBytes(), "other")) {
            Answer run = api.send(api.post(estate().many(90_000, "table", "t").form()));
            await().atMost(Duration.ofMinutes(1)).until(() -> memory.claimed() > memory.total());

            assertThat(api.delete(run.header("Location")).status()).isEqualTo(204);

            await().until(() -> memory.claimed() == memory.maxClaimBytes());
        }
    }
}
