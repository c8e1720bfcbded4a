package io.waveplan.waves.jobs;

import static java.util.Objects.requireNonNull;

import io.waveplan.estate.InvalidInputException;
import io.waveplan.intake.EstateLoader;
import io.waveplan.intake.format.ReadResult;
import io.waveplan.intake.input.InputLimits;
import io.waveplan.planning.steering.SteeringException;
import io.waveplan.platform.http.ApiException;
import io.waveplan.platform.http.Problem;
import io.waveplan.platform.jobs.Lease;
import io.waveplan.platform.memory.InsufficientMemoryException;
import io.waveplan.platform.memory.MemoryBudget;
import io.waveplan.platform.storage.StorageFailures;
import io.waveplan.report.PlanPipeline;
import io.waveplan.report.json.ReportJson;
import io.waveplan.report.sections.PlanReport;
import io.waveplan.waves.LimitSettings;
import io.waveplan.waves.MemoryCosts;
import io.waveplan.waves.RunInputs;
import io.waveplan.waves.RunLogContext;
import io.waveplan.waves.RunMetrics;
import io.waveplan.waves.SteeringProblems;
import io.waveplan.waves.store.PlanRun;
import io.waveplan.waves.store.PlanRunStatus;
import io.waveplan.waves.store.RunBlobs;
import io.waveplan.waves.store.RunEndNotifier;
import io.waveplan.waves.store.RunRepository;
import io.waveplan.waves.store.StoredEstates;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.core.retry.RetryTemplate;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Does the work of a run. It may be asked again after a crash, or while an earlier attempt is still alive. */
@Component
final class PlanWorker {
    private static final Logger LOG = LoggerFactory.getLogger(PlanWorker.class);
    private static final int MAX_TRIES = 3;
    private static final RetryTemplate UNTIL_DATABASE_ANSWERS = new RetryTemplate(RetryPolicy.builder()
            .predicate(PlanWorker::isOutageToWaitOut)
            .maxRetries(Long.MAX_VALUE)
            .delay(Duration.ofMillis(500))
            .build());

    private final RunRepository runs;
    private final RunBlobs blobs;
    private final RunInputs inputs;
    private final StoredEstates estates;
    private final RunEndNotifier endings;
    private final MemoryBudget memory;
    private final RunMetrics metrics;
    private final InputLimits limits;
    private final TransactionTemplate transaction;
    private final Clock clock;

    PlanWorker(
            RunRepository runs,
            RunBlobs blobs,
            RunInputs inputs,
            StoredEstates estates,
            RunEndNotifier endings,
            MemoryBudget memory,
            RunMetrics metrics,
            LimitSettings limits,
            TransactionTemplate transaction,
            Clock clock) {
        this.runs = runs;
        this.blobs = blobs;
        this.inputs = inputs;
        this.estates = estates;
        this.endings = endings;
        this.memory = memory;
        this.metrics = metrics;
        this.limits = limits.inputLimits();
        this.transaction = transaction;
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

    /** A last try takes all the room, so that a run that kills its worker doesn't use up its neighbours' tries too. */
    private long startingClaim(PlanRun run) {
        int lost = run.attempts().lost() + (run.status() == PlanRunStatus.RUNNING ? 1 : 0);
        long known = lost == MAX_TRIES - 1 ? Long.MAX_VALUE : run.attempts().memory();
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
        if (run.attempts().lost() >= MAX_TRIES) {
            String detail = "The service stopped %d times while it worked on this run.".formatted(MAX_TRIES);
            return end(run, new PlanRun.Failed(Problem.internal("worker-lost", detail)), started);
        }
        LOG.info("Started attempt {}", run.attempts().started());
        lease.onRevoked(attempt::cancel);
        PlanRun.RunOutcome outcome;
        try {
            outcome = plan(run, attempt);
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
        return end(run, outcome, started);
    }

    private PlanRun.Planned plan(PlanRun run, PlanAttempt attempt) throws IOException {
        InputLimits metered = limits.meteredBy(attempt);
        EstateLoader source = inputs.sourceOf(run);
        AtomicReference<ReadResult> read = new AtomicReference<>();
        EstateLoader remembering = (bounds, progress) -> {
            ReadResult reading = source.read(bounds, progress);
            read.set(reading);
            return reading;
        };
        PlanReport report = new PlanPipeline(
                        run.id(), remembering, run.options(), metered, inputs.startOf(run, metered), clock)
                .run(attempt)
                .report();
        // Writing the plan keeps one core busy.
        CompletableFuture<Void> estate =
                CompletableFuture.runAsync(() -> Uncheck.run(() -> estates.write(run, requireNonNull(read.get()))));
        try (OutputStream out = blobs.create(run.id(), run.planBlob())) {
            ReportJson.write(report, out);
        } finally {
            estate.join();
        }
        return new PlanRun.Planned(
                report.statistics().objects(), report.statistics().waves());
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
                : Problem.internal("internal-error", "Waveplan failed to make this plan. Its log has the cause.");
    }

    private void deleteResults(PlanRun run) {
        blobs.delete(run.id(), run.planBlob());
        blobs.delete(run.id(), run.estateBlob());
    }

    private boolean requeue(PlanRun run, long knownMemory) {
        boolean wanted = runs.requeue(run, knownMemory);
        if (wanted) {
            metrics.requeued();
        }
        LOG.info(wanted ? "Put back in the queue" : "Stopped, as it was deleted or taken over");
        return !wanted;
    }

    private boolean end(PlanRun run, PlanRun.RunOutcome outcome, Instant started) {
        if (outcome instanceof PlanRun.Failed) {
            // On a full disk, this makes the room to say so.
            deleteResults(run);
        }
        transaction.executeWithoutResult(status -> {
            if (runs.end(run, outcome)) {
                blobs.deleteAllBut(run.id(), run.planBlob(), run.estateBlob());
                metrics.ended(run, outcome, started);
            } else {
                deleteResults(run);
            }
        });
        endings.announce(run.id());
        LOG.info(
                "Ended after {} ms: {}",
                Duration.between(started, clock.instant()).toMillis(),
                outcome instanceof PlanRun.Failed failed ? failed.problem().code() : outcome);
        return true;
    }
}
