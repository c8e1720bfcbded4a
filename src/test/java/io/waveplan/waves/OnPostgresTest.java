package io.waveplan.waves;

import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.testing.Postgres;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.springframework.boot.test.util.TestPropertyValues;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.test.context.ContextConfiguration;

/** The suites that rest on the database, again on PostgreSQL. They share one service. */
class OnPostgresTest {

    static final class Database implements ApplicationContextInitializer<ConfigurableApplicationContext> {
        @Override
        public void initialize(ConfigurableApplicationContext context) {
            TestPropertyValues.of("spring.datasource.url=" + Postgres.newDatabase())
                    .applyTo(context);
        }
    }

    @Nested
    @ContextConfiguration(initializers = Database.class)
    class Storage extends StorageTest {
        @Test
        void isOnPostgres() {
            assertThat(jdbc.sql("select version()").query(String.class).single())
                    .startsWith("PostgreSQL");
        }
    }

    @Nested
    @ContextConfiguration(initializers = Database.class)
    class Calls extends WaveApiTest {}
}
