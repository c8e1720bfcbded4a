package io.waveplan.waves.store;

import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;

/**
 * Tells of a run's end without holding a thread for it. An end in this process is told at once. For an end on another
 * replica, one query covers all the runs that anyone here waits for.
 */
@Component
public final class RunEndNotifier implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(RunEndNotifier.class);
    private static final long POLL_MILLIS = 250;

    private final Set<RunWaiter> waiting = ConcurrentHashMap.newKeySet();
    private final ScheduledExecutorService poller =
            Executors.newSingleThreadScheduledExecutor(new CustomizableThreadFactory("run-endings-"));
    private final RunRepository runs;

    private record RunWaiter(String runId, CompletableFuture<Void> ending) {}

    @SuppressWarnings("FutureReturnValueIgnored") // The poll handles its own failures.
    RunEndNotifier(RunRepository runs) {
        this.runs = runs;
        poller.scheduleWithFixedDelay(this::poll, POLL_MILLIS, POLL_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** Completes when the run has ended or is gone. Whoever stops waiting completes or cancels it. */
    @SuppressWarnings("FutureReturnValueIgnored") // Removing can't fail.
    public CompletableFuture<Void> whenEnded(String runId) {
        RunWaiter waiter = new RunWaiter(runId, new CompletableFuture<>());
        waiting.add(waiter);
        waiter.ending.whenComplete((nothing, failure) -> waiting.remove(waiter));
        return waiter.ending;
    }

    public void announce(String runId) {
        announce(runId::equals);
    }

    @Override
    public void close() {
        poller.shutdownNow();
    }

    private void announce(Predicate<String> ended) {
        waiting.stream().filter(waiter -> ended.test(waiter.runId)).forEach(waiter -> waiter.ending.complete(null));
    }

    private void poll() {
        try {
            Set<String> ended = waiting.stream().map(RunWaiter::runId).collect(Collectors.toCollection(HashSet::new));
            if (!ended.isEmpty()) {
                runs.underWayAmong(ended).forEach(ended::remove);
                announce(ended::contains);
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            LOG.debug("Can't ask which runs have ended", e);
        }
    }
}
