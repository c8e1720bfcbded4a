package io.waveplan.waves;

import io.waveplan.analysis.Assessment;
import io.waveplan.analysis.PlanReport;
import io.waveplan.analysis.Progress;
import io.waveplan.estate.InvalidInputException;
import io.waveplan.intake.DiskInput;
import io.waveplan.intake.Input;
import io.waveplan.intake.Limits;
import io.waveplan.platform.Problem;
import io.waveplan.platform.ProjectRoots;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Does the work of a run. It may be asked again after a crash, or while an earlier attempt is still alive. */
@Component
final class RunWorker {
    private static final Logger LOG = LoggerFactory.getLogger(RunWorker.class);
    private static final int MAX_ATTEMPTS = 3;

    /** Each report is a commit, so a short run makes none. */
    private static final Duration REPORT_INTERVAL = Duration.ofMillis(500);

    private final RunRepository runs;
    private final BlobStore blobs;
    private final Uploads uploads;
    private final ProjectRoots roots;
    private final RunEndings endings;
    private final TransactionTemplate transaction;

    RunWorker(
            RunRepository runs,
            BlobStore blobs,
            Uploads uploads,
            ProjectRoots roots,
            RunEndings endings,
            TransactionTemplate transaction) {
        this.runs = runs;
        this.blobs = blobs;
        this.uploads = uploads;
        this.roots = roots;
        this.endings = endings;
        this.transaction = transaction;
    }

    void work(String runId) {
        runs.start(runId).ifPresent(run -> attempt(run).ifPresent(outcome -> end(run, outcome)));
        endings.announce(runId);
    }

    /** Empty if the run was deleted or taken over meanwhile. */
    private Optional<Run.Outcome> attempt(Run run) {
        if (run.attempt() > MAX_ATTEMPTS) {
            return failed(Problem.internal(
                    "worker-lost",
                    "The service stopped %d times while it worked on this run.".formatted(MAX_ATTEMPTS)));
        }
        try {
            return Optional.of(plan(run));
        } catch (InvalidInputException e) {
            return failed(Problem.of(e));
        } catch (OutOfMemoryError e) {
            LOG.error("Run {} ran out of memory", run.id());
            return failed(Problem.internal(
                    "out-of-memory",
                    "The service has too little memory for this estate. Ask the operator to raise -Xmx."));
        } catch (IOException | RuntimeException e) {
            if (!runs.report(run, run.progress())) {
                return Optional.empty();
            }
            if (Thread.currentThread().isInterrupted()) {
                throw new IllegalStateException("Run " + run.id() + " is left for the next start", e);
            }
            LOG.error("Run {} failed", run.id(), e);
            return failed(
                    Problem.internal("internal-error", "Waveplan failed to make this plan. Its log has the cause."));
        }
    }

    private Run.Planned plan(Run run) throws IOException {
        Path path = run.projectPath();
        Input input = path == null ? uploads.inputOf(run.id()) : new DiskInput(List.of(path), roots::allows);
        PlanReport report = new Assessment(run.id(), input, run.options(), Limits.DEFAULT).run(new Reporter(run));
        try (OutputStream out = blobs.create(run.id(), run.planBlob())) {
            report.writeTo(out);
        }
        return new Run.Planned(
                report.statistics().objects(), report.statistics().waves());
    }

    private void end(Run run, Run.Outcome outcome) {
        transaction.executeWithoutResult(status -> {
            if (runs.end(run, outcome)) {
                blobs.deleteAllBut(run.id(), outcome instanceof Run.Planned ? run.planBlob() : "");
            }
        });
    }

    private static Optional<Run.Outcome> failed(Problem problem) {
        return Optional.of(new Run.Failed(problem));
    }

    /** Stores progress, and stops the work when that shows that the run is no longer wanted. */
    private final class Reporter implements Consumer<Progress> {
        private final Run run;
        private long lastReport = System.nanoTime();

        Reporter(Run run) {
            this.run = run;
        }

        @Override
        public void accept(Progress progress) {
            if (System.nanoTime() - lastReport >= REPORT_INTERVAL.toNanos()) {
                lastReport = System.nanoTime();
                if (!runs.report(run, progress)) {
                    throw new CancellationException();
                }
            }
        }
    }
}
