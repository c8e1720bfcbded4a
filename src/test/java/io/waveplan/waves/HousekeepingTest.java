package io.waveplan.waves;

import static io.waveplan.testing.TestEstate.estate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waveplan.testing.Api;
import io.waveplan.testing.Api.Answer;
import io.waveplan.testing.OwnService;
import io.waveplan.testing.Shop;
import io.waveplan.testing.TestEstate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HousekeepingTest {
    @TempDir
    Path folder;

    @Test
    void aRetentionDeletesRunsThatHaveEnded() {
        try (OwnService service = OwnService.start(folder, "waveplan.retention=1s")) {
            Api api = service.api();
            String plan = api.send(api.post(Shop.form())).header("Location");

            await().atMost(Duration.ofMinutes(1)).until(() -> api.get(plan).status() == 404);

            assertThat(service.jdbc().sql("select 1 from run_chunks").query().listOfRows())
                    .isEmpty();
        }
    }

    /** SQLite gives the same error at a bound on its pages as on a full disk. */
    @Test
    void aFullDiskFailsTheRunAndLosesNothing() throws IOException {
        byte[] noise = new byte[1 << 20];
        new Random(1).nextBytes(noise);
        TestEstate large = estate();
        new Random(2).longs(20_000).forEach(random -> large.table(DigestUtils.sha256Hex("" + random)));
        Files.writeString(folder.resolve("large.jsonl"), large.jsonLines());

        try (OwnService service = OwnService.start(
                folder,
                "waveplan.project-roots=" + folder,
                "spring.datasource.hikari.connection-init-sql=pragma max_page_count = 100")) {
            Api api = service.api();
            Answer kept = api.sendAndWait(api.post(Shop.form()));

            Answer upload = api.send(api.post(new Api.Form().file("noise", noise)));
            Answer run = api.sendAndWait(api.post("{'projectPath': 'large.jsonl'}"));

            assertThat(List.of(upload.outcome(), run.outcome())).containsOnly("507 storage-full");
            assertThat(api.get("/waves").json().findValuesAsString("status")).containsExactly("failed", "succeeded");
            assertThat(api.get(kept.header("Location")).body()).isEqualTo(kept.body());
            assertThat(api.sendAndWait(api.post(Shop.form())).status()).isEqualTo(201);
        }
    }
}
