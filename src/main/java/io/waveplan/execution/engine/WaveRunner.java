package io.waveplan.execution.engine;

import io.waveplan.database.DetailedText;
import io.waveplan.database.target.Journal;
import io.waveplan.estate.InvalidInputException;
import io.waveplan.execution.runners.ConversionRunner;
import io.waveplan.execution.runners.RunContext;
import io.waveplan.execution.runners.RunStep;
import io.waveplan.execution.runners.RunnerKind;
import io.waveplan.execution.runners.SourceChanges;
import io.waveplan.execution.runners.TaskFailedException;
import io.waveplan.execution.runners.TaskRunners;
import io.waveplan.execution.store.Deployment;
import io.waveplan.execution.store.WaveRun;
import io.waveplan.execution.store.WaveRun.WaveRunMode;
import io.waveplan.execution.store.WaveRun.WaveRunState;
import io.waveplan.platform.http.ApiException;
import io.waveplan.platform.jobs.Lease;
import io.waveplan.platform.storage.StorageFailures;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.ProjectStatus;
import io.waveplan.projects.model.catalog.Task;
import io.waveplan.projects.model.lifecycle.DeferredWork;
import io.waveplan.projects.model.messages.RefusedException;
import io.waveplan.projects.model.setup.ProjectTarget;
import io.waveplan.projects.store.ProjectSnapshot;
import io.waveplan.projects.store.StaleProjectException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Works on a run until nothing is ready or it has to end. It keeps nothing that the next worker would need: what
 * is done is in the lifecycle, and what was under way is in the receipts. Only its own thread reports.
 */
final class WaveRunner {
    private static final Logger LOG = LoggerFactory.getLogger(WaveRunner.class);
    private static final Duration POLL_INTERVAL = Duration.ofMillis(250);
    private static final Duration CANCEL_TIMEOUT = Duration.ofMinutes(1);

    private final WaveRun run;
    private final RunContext context;
    private final LifecycleReporter reporter;
    private final Lease<WaveRunState> lease;

    private final TaskRunners runners;
    private final StepScheduler scheduler;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final BlockingQueue<StepOutcome> outcomes = new LinkedBlockingQueue<>();
    private ProjectSnapshot snapshot;
    private boolean targetChecked;

    /** Why the run has to end. Once it is set, no more steps are started. Those that are under way may still end. */
    private @Nullable String fatalError;

    /**
     * The state in which it leaves the run.
     *
     * @param version that of the project in which it last looked for work
     */
    record WaveRunResult(WaveRunState state, @Nullable String error, long version) {}

    private record StepOutcome(RunStep step, @Nullable Throwable failure) {}

    WaveRunner(
            WaveRun run,
            ProjectSnapshot snapshot,
            RunContext context,
            LifecycleReporter reporter,
            Lease<WaveRunState> lease,
            int parallelTasks) {
        this.run = run;
        this.snapshot = snapshot;
        this.context = context;
        this.reporter = reporter;
        this.lease = lease;

        this.runners = new TaskRunners(context);
        this.scheduler = new StepScheduler(parallelTasks);
    }

    /**
     * @param workerWasLost whether the last worker ended without a word
     * @throws StaleProjectException if the project has been deleted or given another catalog
     */
    WaveRunResult work(boolean workerWasLost, BooleanSupplier shuttingDown) throws InterruptedException {
        if (workerWasLost) {
            logInterruption(
                    reloadProject().readySteps().stream().filter(this::hasBegun).toList(),
                    "the service crashed or lost its database");
        }
        // A request has just compared the source with the catalog, but a run that goes on may have waited for weeks.
        if (run.state() != WaveRunState.QUEUED
                && lease.row() != WaveRunState.STOPPING
                && !reloadProject().readySteps().isEmpty()) {
            fatalError = sourceChange(snapshot.project());
        }

        try {
            // A crash may have come between a deployment and its report.
            reporter.report(
                    snapshot,
                    project -> DeferredWork.found(
                            project, context.services().deployments().deferredIn(run.projectId())));
            while (lease.isHeld() && lease.row() != WaveRunState.STOPPING && !shuttingDown.getAsBoolean()) {
                WaveReadiness readiness = reloadProject();
                boolean anyReady = fatalError == null && startSteps(readiness);

                if (!anyReady && scheduler.isIdle()) {
                    // A translation may have been written by hand just now.
                    runners.reloadTranslations();
                    WaveReadiness last = reloadProject();
                    if (fatalError != null || last.readySteps().isEmpty()) {
                        return resultOf(last);
                    }
                }
                recordOutcomes();
            }
        } finally {
            cancelSteps();
        }
        if (lease.isHeld()) {
            logInterruption(
                    scheduler.underWay(),
                    lease.row() == WaveRunState.STOPPING ? "the run was stopped" : "the service was shut down");
        }
        return new WaveRunResult(WaveRunState.QUEUED, null, 0);
    }

    private @Nullable String sourceChange(Project project) {
        try {
            return run.mode() == WaveRunMode.RUN
                    ? SourceChanges.refusalOf(context, project, run.wave()).orElse(null)
                    : null;
        } catch (InvalidInputException | TaskFailedException e) {
            return "The source couldn't be compared with the catalog. " + e.getMessage();
        }
    }

    /** A wave is done as soon as its last task is recorded, so the source is compared before that, and not after. */
    private boolean mayRecord(int unit, Task task) {
        if (task != context.catalog().route(unit).lastTask()) {
            return true;
        }
        Project now = reporter.loadProject()
                .filter(stored -> run.catalogId().equals(stored.header().catalogId()))
                .orElseThrow(StaleProjectException::new)
                .project();
        if (now.status().countsOf(now.wave(run.wave())).open() > 1) {
            return true;
        }
        String change = sourceChange(now);
        if (change != null) {
            fatalError = change;
        }
        return change == null;
    }

    private boolean hasBegun(RunStep step) {
        return context.services()
                .logs()
                .endsIn(context.projectId(), context.catalog().id(step.unit()), step.word());
    }

    private void logInterruption(List<RunStep> steps, String cause) {
        steps.forEach(step -> context.journal(step.unit(), step.word())
                .log("Interrupted, as %s. It is taken up again when the run goes on.".formatted(cause)));
    }

    private WaveReadiness reloadProject() {
        snapshot = reporter.loadProject()
                .filter(now -> run.catalogId().equals(now.header().catalogId())
                        && context.targetType().equals(now.header().settings().target()))
                .orElseThrow(StaleProjectException::new);
        return new WaveReadiness(context, runners, snapshot.project(), run);
    }

    /** Returns whether anything was ready. */
    private boolean startSteps(WaveReadiness readiness) {
        Project project = snapshot.project();
        List<RunStep> ready = readiness.readySteps();
        if (!ready.isEmpty() && !isOnProjectsTarget(project)) {
            return false;
        }
        try {
            reporter.claim(
                    snapshot, ready.stream().filter(step -> step.task() != null).mapToInt(RunStep::unit));
        } catch (RefusedException e) {
            return true;
        }
        // What only a person can take further is theirs at once.
        reporter.release(
                snapshot,
                unit -> !scheduler.isBusy(unit)
                        && (project.progressOf(unit).tasks().error() != null
                                || readiness.nextStepOf(unit).runner() == null));
        for (RunStep step : scheduler.start(ready, project)) {
            threads.execute(() -> {
                try {
                    runners.run(step, project);
                    outcomes.add(new StepOutcome(step, null));
                } catch (RuntimeException | Error e) {
                    outcomes.add(new StepOutcome(step, e));
                }
            });
        }
        return !ready.isEmpty();
    }

    /** The operator may have pointed the connection elsewhere while the run was queued or idle. */
    private boolean isOnProjectsTarget(Project project) {
        if (!targetChecked && run.mode() == WaveRunMode.RUN && context.hasTarget()) {
            try {
                ProjectTarget.requireOwn(project, context.connections().target(), context.targetFingerprint());
            } catch (RefusedException | ApiException e) {
                fatalError = e.getMessage();
                return false;
            }
        }
        targetChecked = true;
        return true;
    }

    private void recordOutcomes() throws InterruptedException {
        StepOutcome outcome = outcomes.poll(POLL_INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
        if (outcome == null) {
            runners.reloadTranslations();
        }
        for (; outcome != null; outcome = outcomes.poll()) {
            recordOutcome(outcome.step(), outcome.failure());
        }
    }

    private void recordOutcome(RunStep step, @Nullable Throwable failure) {
        scheduler.end(step, failure == null);
        if (!lease.isHeld()
                || failure instanceof CancellationException
                || failure instanceof ConversionRunner.TranslatorOffException) {
            return;
        }
        if (failure == null) {
            complete(step);
        } else if (failure instanceof InvalidInputException lost) {
            fatalError = lost.getMessage();
        } else if (TaskFailedException.covers(failure)) {
            fail(step, TaskFailedException.failureOf(failure));
        } else if (failure instanceof StaleProjectException stale) {
            throw stale;
        } else if (StorageFailures.isLocked(failure)) {
            LOG.warn("A step of the run of wave {} is done again, as the database was locked", run.wave());
        } else if (StorageFailures.isUnavailable(failure) || StorageFailures.isFull(failure)) {
            throw new IllegalStateException("The database was lost, so the run will be taken up again", failure);
        } else {
            LOG.error("A runner failed: {}", traceWithoutMessages(failure));
            fail(
                    step,
                    new DetailedText(
                            "Waveplan or a driver failed at this task. The service's log says where, and an admin can read the cause in the object's log.",
                            ExceptionUtils.getThrowableList(failure).stream()
                                    .map(Throwable::toString)
                                    .collect(Collectors.joining("\n"))));
        }
    }

    private void complete(RunStep step) {
        Task task = step.task();
        int unit = step.unit();
        if (task == null || step.runner() == RunnerKind.JDBC_DEFERRED) {
            reporter.report(snapshot, project -> DeferredWork.ran(project, unit));
            return;
        }
        if (!mayRecord(unit, task)) {
            return;
        }
        if (step.runner() == RunnerKind.JDBC_DEPLOY) {
            List<String> left =
                    context.deploymentOf(unit).map(Deployment::deferred).orElse(List.of());
            if (!left.isEmpty() || snapshot.project().progressOf(unit).deferred() != null) {
                reporter.report(snapshot, project -> DeferredWork.deferred(project, unit, left));
            }
        }
        if (step.runner() == RunnerKind.TRANSLATOR || step.runner() == RunnerKind.TYPE_MAPPING) {
            runners.noteTranslated(step.unit());
        }
        try {
            reporter.advance(snapshot, step.unit(), task, null);
        } catch (RefusedException e) {
            fail(step, DetailedText.of("It was done, but couldn't be recorded: " + e.getMessage()));
        }
    }

    /** An exception's message may quote a row. */
    private static String traceWithoutMessages(Throwable failure) {
        return ExceptionUtils.getThrowableList(failure).stream()
                .map(each -> each.getClass().getName() + "\n\tat " + StringUtils.join(each.getStackTrace(), "\n\tat "))
                .collect(Collectors.joining("\nCaused by: "));
    }

    private void fail(RunStep step, DetailedText message) {
        DetailedText failure = message.map(
                part -> context.services().connections().withoutSecrets(part).replace('\0', '?'));
        String error = failure.text();
        Journal journal = context.journal(step.unit(), step.word());
        if (step.tentative()) {
            journal.log(failure.withPrefix("It is tried again after the rest of its cycle, as it failed: "));
            return;
        }
        journal.log(failure.withPrefix("Failed: "));
        Task task = step.task();
        if (step.runner() == RunnerKind.JDBC_DEFERRED) {
            reporter.report(snapshot, project -> DeferredWork.failed(project, step.unit(), error, run.wave()));
        }
        if (task == null) {
            return;
        }
        try {
            reporter.advance(snapshot, step.unit(), task, error);
        } catch (RefusedException e) {
            journal.log("Somebody else has taken it further: " + e.getMessage());
        }
    }

    private WaveRunResult resultOf(WaveReadiness readiness) {
        Project project = snapshot.project();
        ProjectStatus status = project.status();
        long version = snapshot.header().version();
        String error =
                fatalError != null ? fatalError : readiness.deferredError().orElse(null);
        if (run.mode() == WaveRunMode.TRANSLATE && error == null) {
            long left = readiness
                    .members()
                    .filter(unit -> status.isOpen(unit) && status.taskOf(unit) == Task.CONVERT)
                    .count();
            error = left == 0
                    ? null
                    : "Not all is converted: the wave has %d object(s) left. The run's objects say why."
                            .formatted(left);
        }
        if (error != null || run.mode() == WaveRunMode.TRANSLATE) {
            return new WaveRunResult(error == null ? WaveRunState.DONE : WaveRunState.FAILED, error, version);
        }
        WaveRunState state = switch (status.stateOf(project.wave(run.wave()))) {
            case DONE -> WaveRunState.DONE;
            case FAILED -> WaveRunState.FAILED;
            default -> WaveRunState.WAITING;
        };
        return new WaveRunResult(state, null, version);
    }

    /** Cancels the steps that are under way. One that has just succeeded is recorded, and the others are done again. */
    private void cancelSteps() throws InterruptedException {
        threads.shutdownNow();
        if (!threads.awaitTermination(CANCEL_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)) {
            LOG.warn("A step of the run of wave {} hasn't ended when it was told to", run.wave());
        }
        outcomes.stream()
                .filter(outcome -> outcome.failure() == null)
                .forEach(outcome -> recordOutcome(outcome.step(), null));
    }
}
