package io.waveplan.execution.engine;

import io.waveplan.execution.engine.Shift.Ending;
import io.waveplan.execution.store.WaveRun;
import io.waveplan.execution.store.WaveRun.State;
import io.waveplan.execution.store.WaveRuns;
import io.waveplan.platform.ApiException;
import io.waveplan.projects.store.Head;
import io.waveplan.projects.store.Overtaken;
import io.waveplan.projects.store.ProjectStore;
import io.waveplan.projects.store.Snapshot;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;

/** Takes up a wave's run. It may be asked again after a crash, or while an earlier worker is still alive. */
@Component
final class WaveWorker {
    private static final Logger LOG = LoggerFactory.getLogger(WaveWorker.class);

    /** An admin answers for the SQL that a run sends, and a planner can load other SQL. */
    private static final Ending CHANGED = new Ending(
            State.STOPPED,
            "The project has been given another catalog or workspace since the run was asked for. Run the wave again.",
            0);

    private final WaveRuns runs;
    private final ProjectStore store;
    private final Toolkit tools;
    private final int width;

    /** A wave may take hours, and mustn't take all of the queue's threads from plans. */
    private final Semaphore places;

    WaveWorker(WaveRuns runs, ProjectStore store, Toolkit tools, ExecutionSettings settings) {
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
        long version = store.findById(run.projectId()).map(Head::version).orElse(0L);
        boolean needsPlace = run.state() != State.STOPPING;
        if ((run.isResting() && run.seen().equals(stamp(version, translates)))
                || (needsPlace && !places.tryAcquire())) {
            return false;
        }
        try (Lease lease = new Lease(runs, runId)) {
            if (lease.take()) {
                Reporter reporter = new Reporter(store, run);
                Ending ending = shift(run, reporter, lease, shuttingDown);
                if (lease.isHeld()) {
                    reporter.look().ifPresent(seen -> reporter.release(seen, unit -> true));
                    lease.release(ending.state(), ending.error(), stamp(ending.version(), translates));
                    LOG.debug(
                            "The run of wave {} is {}",
                            run.wave(),
                            ending.state().word());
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

    private Ending shift(WaveRun run, Reporter reporter, Lease lease, BooleanSupplier shuttingDown)
            throws InterruptedException {
        try {
            Snapshot seen = reporter.look().orElseThrow(Overtaken::new);
            if (!seen.head().charter().workspace().equals(run.ends().access().workspace())) {
                return CHANGED;
            }
            Site site = new Site(tools, seen, run.ends(), lease::require);
            return new Shift(run, seen, site, reporter, lease, width).work(shuttingDown);
        } catch (Overtaken e) {
            return CHANGED;
        } catch (ApiException e) {
            return new Ending(State.FAILED, e.problem().detail(), 0);
        }
    }

    /** All that can give a resting run something to do. */
    private static String stamp(long version, boolean translates) {
        return version + (translates ? " translating" : "");
    }
}
