package io.waveplan.execution.engine;

import static java.util.Objects.requireNonNull;

import com.github.kagkarlsson.scheduler.task.Task;
import io.waveplan.database.ConnectionPool;
import io.waveplan.execution.engine.WaveRunner.WaveRunResult;
import io.waveplan.execution.runners.RunContext;
import io.waveplan.execution.runners.RunnerServices;
import io.waveplan.execution.store.WaveRun;
import io.waveplan.execution.store.WaveRun.WaveRunState;
import io.waveplan.execution.store.WaveRunRepository;
import io.waveplan.platform.http.ApiException;
import io.waveplan.platform.jobs.JobQueue;
import io.waveplan.platform.jobs.Lease;
import io.waveplan.platform.jobs.Leases;
import io.waveplan.projects.store.ProjectHeader;
import io.waveplan.projects.store.ProjectSnapshot;
import io.waveplan.projects.store.ProjectStore;
import io.waveplan.projects.store.StaleProjectException;
import jakarta.validation.constraints.Positive;
import java.time.Clock;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.scheduling.annotation.EnableScheduling;
import org.springframework.scheduling.annotation.Scheduled;
import org.springframework.validation.annotation.Validated;

/** The job of a wave's run. It may be called again after a crash, or while an earlier worker is still alive. */
@Configuration(proxyBeanMethods = false)
@EnableScheduling
final class WaveRunWorker {
    private static final Logger LOG = LoggerFactory.getLogger(WaveRunWorker.class);

    /** An admin answers for the SQL that a run sends, and a planner can load other SQL. */
    private static final WaveRunResult PROJECT_CHANGED = new WaveRunResult(
            WaveRunState.STOPPED,
            "The project has been given another catalog, target or workspace since the run was asked for. Run the wave again.",
            0);

    private final WaveRunRepository runs;
    private final ProjectStore store;
    private final RunnerServices services;
    private final JobQueue queue;
    private final Leases leases;
    private final Clock clock;
    private final int parallelTasks;

    /** A wave may take hours, and mustn't take all of the queue's threads from plans. */
    private final Semaphore waveSlots;

    WaveRunWorker(
            WaveRunRepository runs,
            ProjectStore store,
            RunnerServices services,
            JobQueue queue,
            Leases leases,
            Clock clock,
            ExecutionSettings settings) {
        this.queue = queue;
        this.leases = leases;
        this.runs = runs;
        this.store = store;
        this.clock = clock;
        this.services = services;
        this.parallelTasks = settings.tasks();
        this.waveSlots = new Semaphore(settings.waves());
    }

    @Bean
    Task<Void> runWaveTask() {
        return queue.define(WaveRun.JOB, this::work);
    }

    /** Every replica looks, and only reads, so a wave may wait for weeks at no cost to the database's disk. */
    @Scheduled(fixedDelayString = "${db-scheduler.polling-interval}")
    void queueRunsWithWork() {
        try {
            int slots = waveSlots.availablePermits();
            for (WaveRun run : runs.needingWorker(services.translator().isOn())) {
                if ((run.state() == WaveRunState.STOPPING || slots-- > 0) && queue.enqueue(WaveRun.JOB, run.id())) {
                    queue.pollNow();
                }
            }
        } catch (RuntimeException e) {
            // The queue's own polling logs a lost database.
            LOG.debug("Couldn't look for runs with work", e);
        }
    }

    /** Returns whether the job is finished. What it leaves to do is found by {@link #queueRunsWithWork}. */
    private boolean work(String runId, BooleanSupplier shuttingDown) {
        WaveRun run = runs.find(runId).orElse(null);
        if (run == null) {
            return true;
        }
        boolean translatorOn = services.translator().isOn();
        Optional<ProjectHeader> project = store.findById(run.projectId());
        if (project.filter(now -> !run.catalogId().equals(now.catalogId())).isPresent()
                && runs.stopIfIdle(runId, requireNonNull(PROJECT_CHANGED.error()))) {
            return true;
        }
        long version = project.map(ProjectHeader::version).orElse(0L);
        int permits = run.state() == WaveRunState.STOPPING ? 0 : 1;
        boolean workerWasLost = runs.hasWorker(runId);
        if (!run.hasWork(version, translatorOn) || !waveSlots.tryAcquire(permits)) {
            return true;
        }
        String token = UUID.randomUUID().toString();
        try (Lease<WaveRunState> lease = leases.acquire(
                        runId, () -> runs.acquire(runId, token), state -> runs.renew(runId, token))
                .orElse(null)) {
            if (lease != null) {
                LifecycleReporter reporter = new LifecycleReporter(store, run, clock);
                WaveRunResult result = runWave(run, reporter, lease, workerWasLost, shuttingDown);
                if (lease.isHeld()) {
                    reporter.loadProject().ifPresent(snapshot -> reporter.release(snapshot, unit -> true));
                    // If it was switched off meanwhile, the run has to look again once it is on.
                    boolean stayedOn = translatorOn && services.translator().isOn();
                    runs.release(
                            runId,
                            token,
                            result.state(),
                            result.error(),
                            WaveRun.idleStampOf(result.version(), stayedOn));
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
            waveSlots.release(permits);
        }
        return true;
    }

    private WaveRunResult runWave(
            WaveRun run,
            LifecycleReporter reporter,
            Lease<WaveRunState> lease,
            boolean workerWasLost,
            BooleanSupplier shuttingDown)
            throws InterruptedException {
        try (ConnectionPool pool = new ConnectionPool()) {
            ProjectSnapshot snapshot = reporter.loadProject().orElseThrow(StaleProjectException::new);
            if (!snapshot.header()
                    .settings()
                    .workspace()
                    .equals(run.connections().access().workspace())) {
                return PROJECT_CHANGED;
            }
            RunContext context = RunContext.of(services, snapshot, run.connections())
                    .fencedBy(lease)
                    .reusing(pool);
            return new WaveRunner(run, snapshot, context, reporter, lease, parallelTasks)
                    .work(workerWasLost, shuttingDown);
        } catch (StaleProjectException e) {
            return PROJECT_CHANGED;
        } catch (ApiException e) {
            return new WaveRunResult(WaveRunState.FAILED, e.getMessage(), 0);
        }
    }

    /**
     * How much is done side by side.
     *
     * @param waves on one replica
     * @param tasks in one wave, beside the one that deploys
     */
    @Validated
    @ConfigurationProperties("waveplan.execution")
    record ExecutionSettings(
            @DefaultValue("2") @Positive int waves,
            @DefaultValue("4") @Positive int tasks) {}
}
