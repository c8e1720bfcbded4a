package io.waveplan.testing;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.io.function.Uncheck;
import org.springframework.boot.test.util.TestPropertyValues;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

/** A real PostgreSQL, started once for all tests. For root, the library runs it in a user namespace. */
public final class Postgres {
    private static final AtomicInteger DATABASES = new AtomicInteger();
    /** The property names a throwaway server of another version, on which the login postgres needs no password. */
    private static final int PORT =
            Optional.ofNullable(Integer.getInteger("postgres.port")).orElseGet(() -> start().getPort());

    /** Puts a test's service on an empty database. Tests that name this share one service. */
    public static final class Database implements ApplicationContextInitializer<ConfigurableApplicationContext> {
        @Override
        public void initialize(ConfigurableApplicationContext context) {
            TestPropertyValues.of("spring.datasource.url=" + newDatabase()).applyTo(context);
        }
    }

    private Postgres() {}

    /** The JDBC URL of an empty database. */
    public static String newDatabase() {
        String name = "test%d_%d".formatted(ProcessHandle.current().pid(), DATABASES.incrementAndGet());
        JdbcClient.create(new DriverManagerDataSource(urlOf("postgres")))
                .sql("create database " + name)
                .update();
        return urlOf(name);
    }

    private static String urlOf(String database) {
        return "jdbc:postgresql://localhost:%d/%s?user=postgres".formatted(PORT, database);
    }

    private static EmbeddedPostgres start() {
        // The default folder is shared by all users of the machine, and only the first can write to it.
        System.setProperty(
                "ot.epg.working-dir",
                Path.of("target", "postgres").toAbsolutePath().toString());
        return Uncheck.get(EmbeddedPostgres::start);
    }
}
