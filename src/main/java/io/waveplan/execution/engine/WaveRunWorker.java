package io.waveplan.execution.engine;

import io.waveplan.execution.engine.WaveRunner.WaveRunResult;
import io.waveplan.execution.runners.RunContext;
import io.waveplan.execution.runners.RunnerServices;
import io.waveplan.execution.store.WaveRun;
import io.waveplan.execution.store.WaveRun.WaveRunState;
import io.waveplan.execution.store.WaveRunRepository;
import io.waveplan.platform.http.ApiException;
import io.waveplan.projects.store.ProjectHeader;
import io.waveplan.projects.store.ProjectSnapshot;
import io.waveplan.projects.store.ProjectStore;
import io.waveplan.projects.store.StaleProjectException;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Takes up a wave's run. It may be asked again after a crash, or while an earlier worker is still alive. */
@Component
final class WaveRunWorker {
    private static final Logger LOG = LoggerFactory.getLogger(WaveRunWorker.class);

    /** An admin answers for the SQL that a run sends, and a planner can load other SQL. */
    private static final WaveRunResult CHANGED = new WaveRunResult(
            WaveRunState.STOPPED,
            "The project has been given another catalog or workspace since the run was asked for. Run the wave again.",
            0);

    private final WaveRunRepository runs;
    private final ProjectStore store;
    private final RunnerServices tools;
    private final int width;

    /** A wave may take hours, and mustn't take all of the queue's threads from plans. */
    private final Semaphore places;

    WaveRunWorker(WaveRunRepository runs, ProjectStore store, RunnerServices tools, ExecutionSettings settings) {
        this.runs = runs;
        this.store = store;
        this.tools = tools;
        this.width = settings.tasks();
        this.places = new Semaphore(settings.waves());
    }

    /** Returns whether the run has ended. */
    boolean work(String runId, BooleanSupplier shuttingDown) {
        WaveRun run = runs.find(runId).orElse(null);
        if (run == null || run.hasEnded()) {
            return true;
        }
        boolean translates = tools.translator().isOn();
        long version =
                store.findById(run.projectId()).map(ProjectHeader::version).orElse(0L);
        boolean needsPlace = run.state() != WaveRunState.STOPPING;
        if ((run.isIdle() && run.idleStamp().equals(stamp(version, translates)))
                || (needsPlace && !places.tryAcquire())) {
            return false;
        }
        try (Lease lease = new Lease(runs, runId)) {
            if (lease.take()) {
                LifecycleReporter reporter = new LifecycleReporter(store, run);
                WaveRunResult result = shift(run, reporter, lease, shuttingDown);
                if (lease.isHeld()) {
                    reporter.loadProject().ifPresent(seen -> reporter.release(seen, unit -> true));
                    lease.release(result.state(), result.error(), stamp(result.version(), translates));
                    LOG.debug(
                            "The run of wave {} is {}",
                            run.wave(),
                            result.state().word());
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        } finally {
            places.release(needsPlace ? 1 : 0);
        }
        return runs.find(runId).map(WaveRun::hasEnded).orElse(true);
    }

    private WaveRunResult shift(WaveRun run, LifecycleReporter reporter, Lease lease, BooleanSupplier shuttingDown)
            throws InterruptedException {
        try {
            ProjectSnapshot seen = reporter.loadProject().orElseThrow(StaleProjectException::new);
            if (!seen.header()
                    .settings()
                    .workspace()
                    .equals(run.connections().access().workspace())) {
                return CHANGED;
            }
            RunContext context = new RunContext(tools, seen, run.connections(), lease::require);
            return new WaveRunner(run, seen, context, reporter, lease, width).work(shuttingDown);
        } catch (StaleProjectException e) {
            return CHANGED;
        } catch (ApiException e) {
            return new WaveRunResult(WaveRunState.FAILED, e.problem().detail(), 0);
        }
    }

    /** All that can give a resting run something to do. */
    private static String stamp(long version, boolean translates) {
        return version + (translates ? " translating" : "");
    }
}
