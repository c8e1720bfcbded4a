package io.waveplan.waves;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.waveplan.testing.Api;
import io.waveplan.testing.OwnService;
import io.waveplan.testing.TestEstate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutageTest {
    @TempDir
    Path folder;

    @Test
    void aLockedDatabaseIsA503AndCostsARunNoTry() throws SQLException {
        String url = "jdbc:sqlite:" + folder.resolve("waveplan.db")
                + "?journal_mode=WAL&transaction_mode=IMMEDIATE&foreign_keys=on&busy_timeout=";
        Api.Form large = new Api.Form()
                .file(
                        "a.jsonl",
                        TestEstate.estate()
                                .many(100_000, "table", "t")
                                .jsonLines()
                                .getBytes(UTF_8));
        try (OwnService service = OwnService.start(folder, "spring.datasource.url=" + url + 1000);
                Connection other = DriverManager.getConnection(url + 30_000);
                Statement lock = other.createStatement()) {
            Api api = service.api();
            String run = api.send(api.post(large)).header("Location");
            await().pollInterval(Duration.ofMillis(5))
                    .until(() -> !api.get(run).text("status").equals("queued"));

            lock.execute("begin immediate");
            for (int second = 0; second < 5; second++) {
                assertThat(api.send(api.post("{'projectPath': 'examples'}")).outcome())
                        .isEqualTo("503 storage-unavailable");
            }
            lock.execute("rollback");

            assertThat(api.poll(run + "/sections/statistics")
                            .json()
                            .path("objects")
                            .asInt())
                    .isEqualTo(100_000);
            assertThat(service.jdbc()
                            .sql("select lost_tries from runs")
                            .query(Integer.class)
                            .single())
                    .isZero();
        }
    }

    @Test
    void theDatabaseIsForItsOwnerEvenInAFolderThatOthersMayRead() throws IOException {
        Path data = Files.createDirectory(folder.resolve("data"));
        try (OwnService service = OwnService.start(folder);
                Stream<Path> files = Files.list(data)) {
            assertThat(service.api().get("/waves").status()).isEqualTo(200);
            assertThat(files.toList())
                    .isNotEmpty()
                    .allSatisfy(file -> assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                            .isEqualTo("rw-------"));
        }
    }
}
