package io.waveplan.waves;

import io.waveplan.platform.Sha256;
import io.waveplan.platform.access.Caller;
import io.waveplan.platform.access.WorkspaceScope;
import io.waveplan.platform.http.ApiException;
import io.waveplan.platform.http.Problem;
import io.waveplan.platform.jobs.JobQueue;
import io.waveplan.waves.store.IdempotencyKeys;
import io.waveplan.waves.store.PlanRun;
import io.waveplan.waves.store.PlanRunStatus;
import io.waveplan.waves.store.RunRepository;
import io.waveplan.waves.store.StoredOptions;
import io.waveplan.waves.store.StoredUploads;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpStatus;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionTemplate;

/** Accepts runs. A run, its input, its key and its job are committed before its id is given out. */
@Service
public class Submissions {
    private static final Logger LOG = LoggerFactory.getLogger(Submissions.class);

    private final RunRepository runs;
    private final IdempotencyKeys keys;
    private final StoredUploads uploads;
    private final JobQueue jobs;
    private final TransactionTemplate transaction;
    private final RunOrders orders;
    private final LimitSettings limits;

    Submissions(
            RunRepository runs,
            IdempotencyKeys keys,
            StoredUploads uploads,
            JobQueue jobs,
            TransactionTemplate transaction,
            RunOrders orders,
            LimitSettings limits) {
        this.runs = runs;
        this.keys = keys;
        this.uploads = uploads;
        this.jobs = jobs;
        this.transaction = transaction;
        this.orders = orders;
        this.limits = limits;
    }

    /**
     * Accepts a run, or gives the one that an earlier request with the same key made. */
    public PlanRun submit(Caller caller, @Nullable String idempotencyKey, UploadForm form) throws IOException {
        RunOrders.Order order = orders.orderOf(caller, form);
        WorkspaceScope scope = order.scope();
        IdempotencyKeys.IdempotencyKey key = idempotencyKey == null
                ? null
                : new IdempotencyKeys.IdempotencyKey(caller.name(), scope.workspace(), idempotencyKey);
        // Only a request with a key is hashed, and its files as they are stored.
        MessageDigest sent = key == null
                ? null
                : Sha256.start(form.request().sourceText() + "\0" + StoredOptions.toJson(order.options()));
        if (key != null && sent != null) {
            Optional<IdempotencyKeys.FirstUse> earlier = keys.find(key);
            if (earlier.isPresent()) {
                StoredUploads.hash(form.files(), sent);
                StoredUploads.hash(form.checked(), sent);
                return repeat(earlier.get(), Sha256.finish(sent));
            }
        }
        requireRoomInQueue();
        PlanRun run = orders.runFor(order);
        try (var logged = RunLogContext.of(run.id())) {
            Supplier<PlanRun> accept =
                    () -> key == null || sent == null ? enqueue(run) : enqueueOnce(run, key, Sha256.finish(sent));
            PlanRun accepted = form.files().isEmpty() && form.checked().isEmpty()
                    ? inOneCommit(run, accept)
                    : afterUpload(run, form, sent, accept);
            jobs.pollNow();
            if (accepted.id().equals(run.id())) {
                LOG.info("Accepted from {} for the workspace {}", caller.name(), scope.workspace());
            }
            return accepted;
        }
    }

    /** Requests at the same moment can each take the last place, so the queue may be longer by their number. */
    public void requireRoomInQueue() {
        if (runs.count(PlanRunStatus.QUEUED) >= limits.queuedRuns()) {
            throw new ApiException(Problem.of(
                    HttpStatus.TOO_MANY_REQUESTS,
                    "queue-full",
                    "%d runs are waiting, which is the limit (waveplan.limits.queued-runs). Send this one again later."
                            .formatted(limits.queuedRuns()),
                    null));
        }
    }

    private PlanRun inOneCommit(PlanRun run, Supplier<PlanRun> accept) {
        return transaction.execute(status -> {
            runs.insertHidden(run);
            return accept.get();
        });
    }

    private PlanRun afterUpload(PlanRun run, UploadForm form, @Nullable MessageDigest sent, Supplier<PlanRun> accept)
            throws IOException {
        runs.insertHidden(run);
        try {
            uploads.store(run, StoredUploads.ESTATE, form.files(), sent);
            uploads.store(run, StoredUploads.CHECKED, form.checked(), sent);
            return transaction.execute(status -> accept.get());
        } catch (IOException | RuntimeException e) {
            runs.delete(run.id());
            throw e;
        }
    }

    private PlanRun enqueueOnce(PlanRun run, IdempotencyKeys.IdempotencyKey key, String fingerprint) {
        while (!keys.take(key, new IdempotencyKeys.FirstUse(run.id(), fingerprint))) {
            Optional<IdempotencyKeys.FirstUse> earlier = keys.find(key);
            if (earlier.isPresent()) {
                runs.delete(run.id());
                return repeat(earlier.get(), fingerprint);
            }
        }
        return enqueue(run);
    }

    private PlanRun enqueue(PlanRun run) {
        runs.accept(run.id());
        jobs.enqueue(PlanRun.JOB, run.id());
        return run;
    }

    private PlanRun repeat(IdempotencyKeys.FirstUse earlier, String fingerprint) {
        earlier.requireSame(fingerprint);
        return runs.find(earlier.runId()).orElseThrow(() -> WaveService.unknownRun(earlier.runId()));
    }
}
