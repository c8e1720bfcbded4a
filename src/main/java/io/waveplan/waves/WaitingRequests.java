package io.waveplan.waves;

import io.waveplan.waves.store.PlanRun;
import io.waveplan.waves.store.RunRepository;
import java.time.Duration;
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
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;
import org.springframework.stereotype.Component;

/**
 * Lets requests wait for a run's end without holding a thread. An end in this process releases them at once. For an end
 * on another replica, one query covers all the runs that anyone here waits for.
 */
@Component
public final class WaitingRequests implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(WaitingRequests.class);
    private static final long POLL_MILLIS = 250;

    private final Set<WaitingRequest> waiting = ConcurrentHashMap.newKeySet();
    private final ScheduledExecutorService poller =
            Executors.newSingleThreadScheduledExecutor(new CustomizableThreadFactory("waiting-requests-"));
    private final RunRepository runs;
    private final Duration maxWait;
    private volatile boolean stopping;

    private record WaitingRequest(String runId, CompletableFuture<Void> released) {}

    @SuppressWarnings("FutureReturnValueIgnored") // The poll handles its own failures.
    WaitingRequests(RunRepository runs, PlanSettings settings) {
        this.runs = runs;
        this.maxWait = settings.maxWait();
        poller.scheduleWithFixedDelay(this::poll, POLL_MILLIS, POLL_MILLIS, TimeUnit.MILLISECONDS);
    }

    /** The run as it is once it has ended, or when the time is up. */
    public CompletableFuture<PlanRun> await(PlanRun run, Duration wanted) {
        Duration limit = wanted.compareTo(maxWait) < 0 ? wanted : maxWait;
        CompletableFuture<Void> released =
                new CompletableFuture<Void>().completeOnTimeout(null, limit.toMillis(), TimeUnit.MILLISECONDS);
        WaitingRequest request = new WaitingRequest(run.id(), released);
        waiting.add(request);
        CompletableFuture<PlanRun> answer = released.thenApply(nothing -> {
            waiting.remove(request);
            return reload(run);
        });
        if (stopping || reload(run).outcome() != null) {
            released.complete(null);
        }
        return answer;
    }

    /** For a run that has ended or is gone. */
    void release(String runId) {
        releaseIf(runId::equals);
    }

    /** A request that still waits at shutdown gets its run's address, where it would else lose its connection. */
    @EventListener(ContextClosedEvent.class)
    void releaseAll() {
        stopping = true;
        releaseIf(runId -> true);
    }

    @Override
    public void close() {
        poller.shutdownNow();
    }

    private void releaseIf(Predicate<String> ended) {
        waiting.stream()
                .filter(request -> ended.test(request.runId))
                .forEach(request -> request.released.complete(null));
    }

    private PlanRun reload(PlanRun run) {
        return runs.find(run.id()).orElseThrow(() -> PlanRunService.notFound(run.id()));
    }

    private void poll() {
        try {
            Set<String> ended =
                    waiting.stream().map(WaitingRequest::runId).collect(Collectors.toCollection(HashSet::new));
            if (!ended.isEmpty()) {
                runs.underWayAmong(ended).forEach(ended::remove);
                releaseIf(ended::contains);
            }
        } catch (RuntimeException | OutOfMemoryError e) {
            LOG.debug("Can't ask which runs have ended", e);
        }
    }
}
