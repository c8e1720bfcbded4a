package io.waveplan.waves;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.TimeUnit;
import org.springframework.stereotype.Component;

/** Lets a request wait for a run without holding a thread or polling the database. */
@Component
final class RunEndings {
    private final ConcurrentMap<String, CompletableFuture<Void>> waiting = new ConcurrentHashMap<>();

    /** Completes when the run ends in this process, or when the time is up. Each run has at most one waiter. */
    CompletableFuture<Void> await(String runId, Duration limit) {
        CompletableFuture<Void> ending = new CompletableFuture<>();
        waiting.put(runId, ending);
        return ending.completeOnTimeout(null, limit.toMillis(), TimeUnit.MILLISECONDS)
                .whenComplete((nothing, failure) -> waiting.remove(runId));
    }

    void announce(String runId) {
        CompletableFuture<Void> ending = waiting.get(runId);
        if (ending != null) {
            ending.complete(null);
        }
    }
}
