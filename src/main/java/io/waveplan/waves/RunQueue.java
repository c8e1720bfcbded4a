package io.waveplan.waves;

import io.waveplan.planning.options.PlanOptions;
import io.waveplan.platform.http.ApiException;
import io.waveplan.platform.jobs.JobQueue;
import io.waveplan.platform.memory.MemoryBudget;
import io.waveplan.waves.source.UploadedFiles;
import io.waveplan.waves.store.IdempotencyKeys;
import io.waveplan.waves.store.IdempotencyKeys.FirstUse;
import io.waveplan.waves.store.IdempotencyKeys.IdempotencyKey;
import io.waveplan.waves.store.PlanRun;
import io.waveplan.waves.store.PlanRun.PlanRunStatus;
import io.waveplan.waves.store.RunRepository;
import io.waveplan.waves.store.StoredOptions;
import io.waveplan.waves.store.StoredUploads;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Stores new runs. A run, its files, its idempotency key and its job are committed before its id is given out. */
@Component
public final class RunQueue {
    private final RunRepository runs;
    private final IdempotencyKeys keys;
    private final StoredUploads uploads;
    private final JobQueue jobs;
    private final TransactionTemplate transaction;
    private final MemoryBudget memory;
    private final RunMetrics metrics;
    private final LimitSettings limits;

    RunQueue(
            RunRepository runs,
            IdempotencyKeys keys,
            StoredUploads uploads,
            JobQueue jobs,
            TransactionTemplate transaction,
            MemoryBudget memory,
            RunMetrics metrics,
            LimitSettings limits) {
        this.runs = runs;
        this.keys = keys;
        this.uploads = uploads;
        this.jobs = jobs;
        this.transaction = transaction;
        this.memory = memory;
        this.metrics = metrics;
        this.limits = limits;
    }

    /**
     * A request that has an idempotency key. Only such a request is hashed.
     *
     * @param fingerprint has taken in the request's fields, and takes in its files as they are read
     */
    record KeyedRequest(IdempotencyKey key, MessageDigest fingerprint) {
        static KeyedRequest of(IdempotencyKey key, PlanRequest request, PlanOptions options) {
            return new KeyedRequest(
                    key,
                    DigestUtils.updateDigest(
                            DigestUtils.getSha256Digest(),
                            request.sourceText() + "\0" + StoredOptions.toJson(options)));
        }
    }

    /** Requests at the same moment can each take the last place, so the queue may be longer by their number. */
    public void requireRoom() {
        if (runs.count(PlanRunStatus.QUEUED) >= limits.queuedRuns()) {
            throw ApiException.of(
                    PlanProblem.QUEUE_FULL,
                    "%d runs are waiting, which is the limit (waveplan.limits.queued-runs). Send this one again later.",
                    limits.queuedRuns());
        }
    }

    /** The run that the key has made, if it has been used. Refuses a request that differs from the first. */
    Optional<PlanRun> findRepeated(KeyedRequest keyed, PlanSubmission submission) throws IOException {
        Optional<FirstUse> first = keys.find(keyed.key);
        if (first.isEmpty()) {
            return Optional.empty();
        }
        StoredUploads.hash(submission.files(), keyed.fingerprint);
        StoredUploads.hash(submission.planToCheck(), keyed.fingerprint);
        return Optional.of(repeat(first.get(), HexFormat.of().formatHex(keyed.fingerprint.digest())));
    }

    /** Returns the run, or that of a request with the same key which was committed meanwhile. */
    PlanRun add(PlanRun run, PlanSubmission submission, @Nullable KeyedRequest keyed) throws IOException {
        PlanRun accepted;
        if (submission.files().isEmpty() && submission.planToCheck().isEmpty()) {
            accepted = transaction.execute(status -> {
                runs.insertHidden(run);
                return accept(run, keyed);
            });
        } else {
            // An upload may take long, so it is written outside the transaction.
            runs.insertHidden(run);
            try {
                store(run, StoredUploads.ESTATE, submission.files(), keyed);
                store(run, StoredUploads.PLAN_TO_CHECK, submission.planToCheck(), keyed);
                accepted = transaction.execute(status -> accept(run, keyed));
            } catch (IOException | RuntimeException e) {
                remove(run);
                throw e;
            }
        }
        jobs.pollNow();
        return accepted;
    }

    void remove(PlanRun run) {
        runs.delete(run.id());
    }

    private void store(PlanRun run, String blob, UploadedFiles files, @Nullable KeyedRequest keyed) throws IOException {
        if (!files.isEmpty()) {
            try (var claim = memory.await(MemoryCosts.STREAM, run.scope().workspace())) {
                uploads.store(run.id(), blob, files, keyed == null ? null : keyed.fingerprint);
            }
            metrics.uploaded(files.bytes());
        }
    }

    private PlanRun accept(PlanRun run, @Nullable KeyedRequest keyed) {
        if (keyed != null) {
            String fingerprint = HexFormat.of().formatHex(keyed.fingerprint.digest());
            // A key goes with its run, so one that is taken may be free again by the time that it is looked up.
            while (!keys.take(keyed.key, new FirstUse(run.id(), fingerprint))) {
                Optional<FirstUse> first = keys.find(keyed.key);
                if (first.isPresent()) {
                    remove(run);
                    return repeat(first.get(), fingerprint);
                }
            }
        }
        runs.accept(run.id());
        jobs.enqueue(PlanRun.JOB, run.id());
        return run;
    }

    private PlanRun repeat(FirstUse first, String fingerprint) {
        if (!first.fingerprint().equals(fingerprint)) {
            throw ApiException.ofField(
                    PlanProblem.IDEMPOTENCY_KEY_REUSED,
                    IdempotencyKeys.HEADER,
                    "This key made the run %s from other input or options. Use a new key for a new request.",
                    first.runId());
        }
        return runs.find(first.runId()).orElseThrow(() -> PlanRunService.notFound(first.runId()));
    }
}
