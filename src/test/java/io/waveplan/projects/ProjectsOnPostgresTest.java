package io.waveplan.projects;

import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.testing.Api;
import io.waveplan.testing.OwnService;
import io.waveplan.testing.Postgres;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.test.context.ContextConfiguration;

/** The suites that rest on the database, again on PostgreSQL. */
class ProjectsOnPostgresTest {
    @Nested
    @ContextConfiguration(initializers = Postgres.Database.class)
    class Calls extends ProjectApiTest {}

    /** Every other caller comes through a second replica. */
    @Nested
    @ContextConfiguration(initializers = Postgres.Database.class)
    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    class OnTwoReplicas extends TeamTest {
        private OwnService second;

        @BeforeAll
        void start(@TempDir Path folder, @Value("${spring.datasource.url}") String url) {
            assertThat(url).startsWith("jdbc:postgresql:");
            second = OwnService.start(folder, "spring.datasource.url=" + url);
        }

        @AfterAll
        void stop() {
            second.close();
        }

        @Override
        Api apiOf(int caller) {
            return caller % 2 == 0 ? api : second.api();
        }
    }
}
