package io.waveplan.platform.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DriverManagerDataSource;

class LeasesTest {
    @TempDir
    private Path folder;

    @Test
    void onSqliteNobodyGetsTheLeaseOfALivingWorkerEvenIfTheRowWouldGiveIt() throws IOException {
        try (Leases first = leases();
                Leases second = leases()) {
            Lease<Integer> held = acquire(first, "a").orElseThrow();

            assertThat(acquire(first, "a")).isEmpty();
            assertThat(acquire(second, "a")).isEmpty();
            acquire(second, "b").orElseThrow().close();

            held.close();
            assertThat(held.isHeld()).isFalse();
            assertThat(second.<Integer>acquire("a", Optional::empty, Optional::of))
                    .isEmpty();
            acquire(second, "a").orElseThrow().close();
        }
    }

    @Test
    void aLockedLeaseOutlastsItsTermButNotItsToken() throws IOException {
        AtomicLong nanos = new AtomicLong();
        AtomicBoolean busy = new AtomicBoolean(true);
        try (FileChannel file =
                        FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
                Lease<Integer> lease = Lease.acquire(
                                () -> Optional.of(0),
                                row -> {
                                    await().untilFalse(busy);
                                    return Optional.empty();
                                },
                                nanos::get,
                                file.lock())
                        .orElseThrow()) {
            nanos.set(Lease.TERM.multipliedBy(10).toNanos());
            assertThat(lease.isHeld()).isTrue();

            busy.set(false);
            await().until(() -> !lease.isHeld());
        }
    }

    private Leases leases() throws IOException {
        String url = "jdbc:sqlite:" + folder.resolve("waveplan.db");
        return new Leases(JdbcClient.create(new DriverManagerDataSource(url)), url);
    }

    private static Optional<Lease<Integer>> acquire(Leases leases, String name) {
        return leases.acquire(name, () -> Optional.of(0), Optional::of);
    }
}
