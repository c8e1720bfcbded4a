package io.waveplan.waves;

import com.github.kagkarlsson.scheduler.Scheduler;
import io.waveplan.planning.PlanOptions;
import io.waveplan.platform.ApiException;
import io.waveplan.platform.Page;
import io.waveplan.platform.ProjectRoots;
import io.waveplan.platform.Settings;
import jakarta.servlet.http.Part;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Service;
import org.springframework.transaction.support.TransactionTemplate;

/** Accepts runs and gives their results. A run, its input and its job are committed before its id is given out. */
@Service
class WaveService {
    private final RunRepository runs;
    private final BlobStore blobs;
    private final Uploads uploads;
    private final RunEndings endings;
    private final Scheduler scheduler;
    private final TransactionTemplate transaction;
    private final ProjectRoots roots;
    private final Settings settings;

    WaveService(
            RunRepository runs,
            BlobStore blobs,
            Uploads uploads,
            RunEndings endings,
            Scheduler scheduler,
            TransactionTemplate transaction,
            ProjectRoots roots,
            Settings settings) {
        this.runs = runs;
        this.blobs = blobs;
        this.uploads = uploads;
        this.endings = endings;
        this.scheduler = scheduler;
        this.transaction = transaction;
        this.roots = roots;
        this.settings = settings;
    }

    /** Accepts a run that reads a path on the server. */
    Run submit(String projectPath, PlanOptions options) {
        Run run = Run.queued(projectPath, roots.resolve(projectPath), options.with(settings.largeTables()));
        transaction.executeWithoutResult(status -> {
            runs.insertHidden(run);
            enqueue(run);
        });
        scheduler.triggerCheckForDueExecutions();
        return run;
    }

    /** Accepts a run that reads uploaded files. */
    Run submit(List<Part> files, PlanOptions options) throws IOException {
        String others = files.size() == 1 ? "" : " and " + (files.size() - 1) + " more";
        Run run = Run.queued(Uploads.nameOf(files.get(0)) + others, null, options.with(settings.largeTables()));
        runs.insertHidden(run);
        try {
            uploads.store(run.id(), files);
            transaction.executeWithoutResult(status -> enqueue(run));
        } catch (IOException | RuntimeException e) {
            runs.delete(run.id());
            throw e;
        }
        scheduler.triggerCheckForDueExecutions();
        return run;
    }

    /** The run as it stands once it has ended, or when the time is up. */
    CompletableFuture<Run> await(String id, Duration wanted) {
        Duration limit = wanted.compareTo(settings.maxWait()) < 0 ? wanted : settings.maxWait();
        CompletableFuture<Void> ending = endings.await(id, limit);
        if (get(id).outcome() != null) {
            endings.announce(id);
        }
        return ending.thenApply(nothing -> get(id));
    }

    Run get(String id) {
        return runs.find(id).orElseThrow(() -> unknownRun(id));
    }

    /** The consolidated JSON of a run that has succeeded. */
    InputStream openPlan(Run run) throws IOException {
        return blobs.open(run.id(), run.planBlob());
    }

    Page<RunSummary> list(@Nullable String after, int limit) {
        List<Run> found = runs.newest(after, limit + 1);
        String next = found.size() > limit
                ? "/waves?limit=" + limit + "&after=" + found.get(limit - 1).id()
                : null;
        return new Page<>(found.stream().limit(limit).map(RunSummary::of).toList(), runs.count(), next);
    }

    /** Removes a run. A worker that has it notices at its next report, and its job ends by itself. */
    void delete(String id) {
        if (!runs.delete(id)) {
            throw unknownRun(id);
        }
        endings.announce(id);
    }

    private void enqueue(Run run) {
        runs.accept(run.id());
        scheduler.scheduleIfNotExists(RunTasks.PLAN.instance(run.id()).scheduledTo(Instant.now()));
    }

    private static ApiException unknownRun(String id) {
        return ApiException.notFound(
                "run-not-found", "No run has the id '%s'. GET /waves lists the runs.".formatted(id));
    }
}
