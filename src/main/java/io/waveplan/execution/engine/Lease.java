package io.waveplan.execution.engine;

import io.waveplan.execution.store.WaveRun.WaveRunState;
import io.waveplan.execution.store.WaveRunRepository;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A worker's sole right to a wave. The queue gives a job to another replica when its heartbeats stop, although its
 * worker may only be cut off. Such a worker gives up by its own clock, before the lease can be taken.
 */
final class Lease implements AutoCloseable {
    private static final Duration TERM = Duration.ofSeconds(12);
    private static final Duration TRUSTED = Duration.ofSeconds(10);
    private static final Duration RENEWAL = Duration.ofMillis(500);
    private static final Logger LOG = LoggerFactory.getLogger(Lease.class);

    private final WaveRunRepository runs;
    private final String runId;
    private final String worker = UUID.randomUUID().toString();
    private final ScheduledExecutorService renewals = Executors.newSingleThreadScheduledExecutor();
    private volatile long trustedUntil = System.nanoTime();
    private volatile boolean stopping;

    Lease(WaveRunRepository runs, String runId) {
        this.runs = runs;
        this.runId = runId;
    }

    /** Returns false if another worker has it, or the run is over. */
    @SuppressWarnings("FutureReturnValueIgnored") // A renewal logs its own failure.
    boolean take() {
        renew();
        renewals.scheduleWithFixedDelay(this::keep, RENEWAL.toMillis(), RENEWAL.toMillis(), TimeUnit.MILLISECONDS);
        return isHeld();
    }

    boolean isHeld() {
        return System.nanoTime() - trustedUntil < 0;
    }

    boolean isAskedToStop() {
        return stopping;
    }

    void require() {
        if (!isHeld()) {
            throw new CancellationException();
        }
    }

    synchronized void release(WaveRunState state, @Nullable String error, String seen) {
        trustedUntil = System.nanoTime();
        runs.release(runId, worker, state, error, seen);
    }

    @Override
    public void close() {
        renewals.shutdown();
    }

    /** One that has lapsed stays lapsed, as another worker may have come and gone. */
    private synchronized void keep() {
        try {
            if (isHeld()) {
                renew();
            }
        } catch (RuntimeException e) {
            LOG.warn("Couldn't renew the lease of a wave's run: {}", ExceptionUtils.getRootCauseMessage(e));
        }
    }

    private void renew() {
        long asked = System.nanoTime();
        Optional<WaveRunState> state = runs.lease(runId, worker, TERM);
        stopping = state.equals(Optional.of(WaveRunState.STOPPING));
        trustedUntil = state.isPresent() ? asked + TRUSTED.toNanos() : asked;
    }
}
