package io.waveplan.waves.jobs;

import io.waveplan.estate.InvalidInputException;
import io.waveplan.planning.steering.SteeringException;
import io.waveplan.platform.http.ApiException;
import io.waveplan.platform.http.CommonProblem;
import io.waveplan.platform.http.Problem;
import io.waveplan.platform.jobs.Lease;
import io.waveplan.platform.memory.InsufficientMemoryException;
import io.waveplan.platform.memory.MemoryBudget;
import io.waveplan.platform.storage.StorageFailures;
import io.waveplan.waves.MemoryCosts;
import io.waveplan.waves.PlanProblem;
import io.waveplan.waves.RunLogContext;
import io.waveplan.waves.RunMetrics;
import io.waveplan.waves.SteeringProblems;
import io.waveplan.waves.WaveService;
import io.waveplan.waves.store.PlanRun;
import io.waveplan.waves.store.PlanRun.PlanRunStatus;
import io.waveplan.waves.store.RunRepository;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.core.retry.RetryTemplate;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;

/** Does the work of a run. It may be asked again after a crash, or while an earlier attempt is still alive. */
@Component
final class PlanWorker {
    private static final Logger LOG = LoggerFactory.getLogger(PlanWorker.class);
    private static final int MAX_ATTEMPTS = 3;
    private static final RetryTemplate UNTIL_DATABASE_ANSWERS = new RetryTemplate(RetryPolicy.builder()
            .predicate(PlanWorker::isOutageToWaitOut)
            .maxRetries(Long.MAX_VALUE)
            .delay(Duration.ofMillis(500))
            .build());

    private final WaveService waves;
    private final RunRepository runs;
    private final MemoryBudget memory;
    private final RunMetrics metrics;
    private final Clock clock;

    PlanWorker(WaveService waves, RunRepository runs, MemoryBudget memory, RunMetrics metrics, Clock clock) {
        this.waves = waves;
        this.runs = runs;
        this.memory = memory;
        this.metrics = metrics;
        this.clock = clock;
    }

    /** Returns whether the job is done. If not, it is back in the queue for lack of memory, or by a shutdown. */
    boolean work(String runId) {
        try (var logged = RunLogContext.of(runId)) {
            Optional<PlanRun> waiting = runs.find(runId).filter(run -> run.outcome() == null);
            if (waiting.isEmpty()) {
                return true;
            }
            try (MemoryBudget.MemoryClaim claim = memory.claim(startingClaim(waiting.get()))) {
                PlanAttempt attempt = new PlanAttempt(claim);
                return Lease.acquire(() -> runs.start(runId), run -> runs.renew(run, attempt.progress()))
                        .map(lease -> workUnder(lease, attempt))
                        .orElse(true);
            } catch (InsufficientMemoryException e) {
                return false;
            }
        }
    }

    /** A last attempt takes all the room, so that a run that kills its worker doesn't use up its neighbours' attempts. */
    private long startingClaim(PlanRun run) {
        int lost = run.attempts().lost() + (run.status() == PlanRunStatus.RUNNING ? 1 : 0);
        long known = lost == MAX_ATTEMPTS - 1 ? Long.MAX_VALUE : run.attempts().memory();
        return Math.min(memory.maxClaimBytes(), Math.max(known, MemoryCosts.ofRun(0, 0)));
    }

    /** The loss of the database is no fault of the run, so it is requeued, at no cost, once the database answers. */
    private boolean workUnder(Lease<PlanRun> lease, PlanAttempt attempt) {
        PlanRun run = lease.row();
        try (lease) {
            return attempt(lease, attempt);
        } catch (RuntimeException e) {
            if (!isOutageToWaitOut(e)) {
                throw e;
            }
            return UNTIL_DATABASE_ANSWERS.invoke(
                    () -> requeue(run, run.attempts().memory()));
        }
    }

    private static boolean isOutageToWaitOut(Throwable failure) {
        boolean waits = StorageFailures.isUnavailable(failure)
                && !Thread.currentThread().isInterrupted();
        if (waits) {
            LOG.warn("Waiting for the database: {}", ExceptionUtils.getRootCauseMessage(failure));
        }
        return waits;
    }

    private boolean attempt(Lease<PlanRun> lease, PlanAttempt attempt) {
        PlanRun run = lease.row();
        Instant started = clock.instant();
        if (run.attempts().lost() >= MAX_ATTEMPTS) {
            String detail = "The service stopped %d times while it worked on this run.".formatted(MAX_ATTEMPTS);
            waves.finish(run, new PlanRun.Failed(Problem.of(PlanProblem.WORKER_LOST, detail)), started);
            return true;
        }
        LOG.info("Started attempt {}", run.attempts().started());
        lease.onRevoked(attempt::cancel);
        PlanRun.RunOutcome outcome;
        try {
            outcome = waves.plan(run, attempt, attempt);
            attempt.close();
        } catch (IOException | RuntimeException | VirtualMachineError e) {
            Throwable cause = attempt.causeOf(e);
            attempt.close();
            if (cause instanceof CancellationException || runs.find(run.id()).isEmpty()) {
                return requeue(run, run.attempts().memory());
            }
            if (cause instanceof InsufficientMemoryException shortage && shortage.isTemporary()) {
                return requeue(run, shortage.bytes());
            }
            outcome = new PlanRun.Failed(
                    cause instanceof InsufficientMemoryException ? attempt.tooLarge() : problemOf(cause));
        }
        waves.finish(run, outcome, started);
        return true;
    }

    private static Problem problemOf(Throwable cause) {
        if (cause instanceof InvalidInputException invalid) {
            return Problem.of(invalid);
        }
        if (cause instanceof SteeringException steering) {
            return SteeringProblems.of(steering);
        }
        if (cause instanceof ApiException refusal) {
            return refusal.problem().withStatus(HttpStatus.UNPROCESSABLE_CONTENT);
        }
        if (StorageFailures.isUnavailable(cause)) {
            throw new IllegalStateException("The database was lost, so the run will be tried again", cause);
        }
        LOG.error("The run failed", cause);
        return StorageFailures.isFull(cause)
                ? Problem.storageFull()
                : Problem.of(CommonProblem.INTERNAL_ERROR, "Waveplan failed to make this plan. Its log has the cause.");
    }

    private boolean requeue(PlanRun run, long knownMemory) {
        boolean wanted = runs.requeue(run, knownMemory);
        if (wanted) {
            metrics.requeued();
        }
        LOG.info(wanted ? "Put back in the queue" : "Stopped, as it was deleted or taken over");
        return !wanted;
    }
}
