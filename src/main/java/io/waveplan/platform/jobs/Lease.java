package io.waveplan.platform.jobs;

import java.nio.channels.FileLock;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/**
 * A worker's sole right to a stored run.
 *
 * <p>The worker acquires it by writing a new fencing token into the run's row. Each later write to the row names that
 * token, and does nothing once the row is gone or has another. A renewal is such a write, made twice a second, and the
 * first that does nothing revokes the lease.
 *
 * <p>That is enough for work whose only effects are such writes: it can be taken over at any moment. No token guards a
 * change to another system. Work that makes one gets its lease from {@link Leases}, and calls {@link #requireHeld} first.
 * Its row refuses a new token until {@link #TERM} after the last renewal. So a worker that is cut off from the database
 * gives up before another starts.
 *
 * @param <T> what the worker reads back from the row
 */
public final class Lease<T> implements AutoCloseable {
    public static final Duration TERM = Duration.ofSeconds(12);

    /** Shorter than the term, to allow for the difference between two replicas' clocks. */
    private static final Duration TRUSTED = Duration.ofSeconds(10);

    /** Each renewal is a commit, so a short job makes none. */
    private static final long RENEWAL_MILLIS = 500;

    private static final Logger LOG = LoggerFactory.getLogger(Lease.class);

    private final ScheduledExecutorService renewals =
            Executors.newSingleThreadScheduledExecutor(new CustomizableThreadFactory("lease-"));
    private final CompletableFuture<Void> revocation = new CompletableFuture<>();
    private final Function<T, Optional<T>> renewal;
    private final LongSupplier nanoTime;
    /** Where there is one, no other worker can start while it is held, so the lease needs no term. */
    private final @Nullable FileLock lock;

    private volatile T row;
    private volatile long renewedAt;

    private Lease(
            T row, long acquiredAt, Function<T, Optional<T>> renewal, LongSupplier nanoTime, @Nullable FileLock lock) {
        this.row = row;
        this.lock = lock;
        this.renewedAt = acquiredAt;
        this.renewal = renewal;
        this.nanoTime = nanoTime;
    }

    /**
     * Empty if the run isn't to be had.
     *
     * @param acquisition writes the token; empty if the row refuses it
     * @param renewal a write that names the token; empty if it did nothing
     */
    public static <T> Optional<Lease<T>> acquire(Supplier<Optional<T>> acquisition, Function<T, Optional<T>> renewal) {
        return acquire(acquisition, renewal, System::nanoTime, null);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A renewal logs its own failure.
    static <T> Optional<Lease<T>> acquire(
            Supplier<Optional<T>> acquisition,
            Function<T, Optional<T>> renewal,
            LongSupplier nanoTime,
            @Nullable FileLock lock) {
        long asked = nanoTime.getAsLong();
        return acquisition.get().map(row -> {
            Lease<T> lease = new Lease<>(row, asked, renewal, nanoTime, lock);
            lease.renewals.scheduleWithFixedDelay(lease::renew, RENEWAL_MILLIS, RENEWAL_MILLIS, TimeUnit.MILLISECONDS);
            return lease;
        });
    }

    /** As of the last renewal. */
    public T row() {
        return row;
    }

    /** Whether it is neither revoked nor too long without a renewal. */
    public boolean isHeld() {
        return !revocation.isDone()
                && (lock != null ? lock.isValid() : nanoTime.getAsLong() - renewedAt < TRUSTED.toNanos());
    }

    /** Throws {@link CancellationException} unless it is held. */
    public void requireHeld() {
        if (!isHeld()) {
            throw new CancellationException();
        }
    }

    /** Runs an action once the lease is revoked, or at once if it has been. */
    @SuppressWarnings("FutureReturnValueIgnored") // The action is all that follows.
    public void onRevoked(Runnable action) {
        revocation.thenRun(action);
    }

    /** Ends the renewals. The row keeps the token until the worker's last write, or its successor's first. */
    @Override
    public void close() {
        renewals.shutdown();
        if (lock != null && lock.isValid()) {
            Uncheck.run(lock::release);
        }
    }

    /** The time is taken before the write, so that a slow answer can't stretch the lease. */
    private void renew() {
        long asked = nanoTime.getAsLong();
        try {
            Optional<T> renewed = renewal.apply(row);
            if (renewed.isPresent()) {
                row = renewed.get();
                renewedAt = asked;
            } else {
                revocation.complete(null);
                renewals.shutdown();
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            LOG.warn("Couldn't renew the lease of a run: {}", ExceptionUtils.getRootCauseMessage(e));
        }
    }
}
