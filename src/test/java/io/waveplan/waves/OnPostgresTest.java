package io.waveplan.waves;

import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.testing.Postgres;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.springframework.test.context.ContextConfiguration;

/** The suites that rest on the database, again on PostgreSQL. They share one service. */
class OnPostgresTest {

    @Nested
    @ContextConfiguration(initializers = Postgres.Database.class)
    class Storage extends StorageTest {
        @Test
        void isOnPostgres() {
            assertThat(jdbc.sql("select version()").query(String.class).single())
                    .startsWith("PostgreSQL");
        }
    }

    @Nested
    @ContextConfiguration(initializers = Postgres.Database.class)
    class Calls extends WaveApiTest {}
}
