package io.waveplan.platform.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class LeaseTest {
    private final AtomicLong nanos = new AtomicLong();

    @Test
    void aRowThatRefusesTheTokenGivesNoLease() {
        assertThat(Lease.<Integer>acquire(Optional::empty, Optional::of)).isEmpty();
    }

    @Test
    void aRefusedRenewalRevokesIt() {
        AtomicBoolean told = new AtomicBoolean();
        try (Lease<Integer> lease = renewedBy(row -> row == 0 ? Optional.of(1) : Optional.empty())) {
            lease.onRevoked(() -> told.set(true));

            await().untilTrue(told);

            assertThat(lease.row()).isEqualTo(1);
            assertThatThrownBy(lease::requireHeld).isInstanceOf(CancellationException.class);
        }
    }

    @Test
    void aWorkerThatIsCutOffGivesUpBeforeTheTermEndsAndGoesOnIfItsTokenIsStillThere() {
        AtomicBoolean cutOff = new AtomicBoolean(true);
        AtomicInteger failures = new AtomicInteger();
        try (Lease<Integer> lease = renewedBy(row -> {
            if (cutOff.get()) {
                throw new IllegalStateException("Failure " + failures.incrementAndGet());
            }
            return Optional.of(row);
        })) {
            await().until(() -> failures.get() > 0);
            assertThat(lease.isHeld()).isTrue();

            nanos.set(Lease.TERM.minusSeconds(2).toNanos());
            assertThat(lease.isHeld()).isFalse();

            cutOff.set(false);
            await().until(lease::isHeld);
        }
    }

    @Test
    void aSlowRenewalCountsFromWhenItWasSent() {
        try (Lease<Integer> lease = renewedBy(row -> {
            nanos.addAndGet(Lease.TERM.toNanos());
            return Optional.of(row + 1);
        })) {
            await().until(() -> lease.row() > 1);

            assertThat(lease.isHeld()).isFalse();
        }
    }

    private Lease<Integer> renewedBy(Function<Integer, Optional<Integer>> renewal) {
        return Lease.acquire(() -> Optional.of(0), renewal, nanos::get, null).orElseThrow();
    }
}
