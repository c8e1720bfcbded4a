package io.waveplan.execution.engine;

import io.waveplan.estate.InvalidInputException;
import io.waveplan.execution.jdbc.Journal;
import io.waveplan.execution.store.WaveRun;
import io.waveplan.execution.store.WaveRun.Mode;
import io.waveplan.execution.store.WaveRun.State;
import io.waveplan.platform.StorageFaults;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.ProjectStatus;
import io.waveplan.projects.model.catalog.Task;
import io.waveplan.projects.model.messages.RefusedException;
import io.waveplan.projects.store.Overtaken;
import io.waveplan.projects.store.Snapshot;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One stretch of work on a run, until nothing is ready or it has to end. It keeps nothing that the next would need: what
 * is done is in the lifecycle, and what was under way is in the receipts. Only its own thread reports.
 */
final class Shift {
    private static final Logger LOG = LoggerFactory.getLogger(Shift.class);
    private static final Duration GLANCE = Duration.ofMillis(250);
    private static final Duration WINDING_DOWN = Duration.ofMinutes(1);

    private final WaveRun run;
    private final Site site;
    private final Reporter reporter;
    private final Lease lease;
    private final RowWaits rows;
    private final Runners runners;
    private final Lanes lanes;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final BlockingQueue<Outcome> outcomes = new LinkedBlockingQueue<>();
    private Snapshot seen;

    /** Why no more steps are started: a connection is lost. Those that are under way may still end. */
    private @Nullable String halted;

    /**
     * How a shift ended.
     *
     * @param version that of the project in which it last looked for work
     */
    record Ending(State state, @Nullable String error, long version) {}

    private record Outcome(Step step, @Nullable Throwable failure) {}

    Shift(WaveRun run, Snapshot seen, Site site, Reporter reporter, Lease lease, int width) {
        this.run = run;
        this.seen = seen;
        this.site = site;
        this.reporter = reporter;
        this.lease = lease;
        this.rows = new RowWaits(site.catalog);
        this.runners = new Runners(site, rows);
        this.lanes = new Lanes(width);
    }

    /** @throws Overtaken if the project has been deleted or given another catalog */
    Ending work(BooleanSupplier shuttingDown) throws InterruptedException {
        try {
            runners.refresh();
            while (lease.isHeld() && !lease.isAskedToStop() && !shuttingDown.getAsBoolean()) {
                Agenda agenda = look();
                boolean anyReady = halted == null && startSteps(agenda);
                if (!anyReady && lanes.isIdle()) {
                    // A translation may have been written by hand just now.
                    runners.refresh();
                    Agenda last = look();
                    if (halted != null || last.ready().isEmpty()) {
                        return endingOf(last);
                    }
                }
                takeOutcomes();
            }
            return new Ending(State.QUEUED, null, 0);
        } finally {
            windDown();
        }
    }

    private Agenda look() {
        seen = reporter.look()
                .filter(now -> run.catalogId().equals(now.head().catalogId()))
                .orElseThrow(Overtaken::new);
        return new Agenda(site, runners, rows, seen.project(), run);
    }

    /** Returns whether anything was ready. */
    private boolean startSteps(Agenda agenda) {
        Project project = seen.project();
        List<Step> ready = agenda.ready();
        try {
            reporter.claim(
                    seen, ready.stream().filter(step -> step.task() != null).mapToInt(Step::unit));
        } catch (RefusedException e) {
            return true;
        }
        // What only a person can take further is theirs at once.
        reporter.release(
                seen,
                unit -> !lanes.isBusy(unit)
                        && (project.progressOf(unit).tasks().error() != null
                                || agenda.prospectOf(unit).runner() == null));
        for (Step step : lanes.start(ready, project)) {
            threads.execute(() -> {
                try {
                    runners.run(step, project);
                    outcomes.add(new Outcome(step, null));
                } catch (RuntimeException | Error e) {
                    outcomes.add(new Outcome(step, e));
                }
            });
        }
        return !ready.isEmpty();
    }

    private void takeOutcomes() throws InterruptedException {
        Outcome outcome = outcomes.poll(GLANCE.toMillis(), TimeUnit.MILLISECONDS);
        if (outcome == null) {
            runners.refresh();
        }
        for (; outcome != null; outcome = outcomes.poll()) {
            take(outcome.step(), outcome.failure());
        }
    }

    private void take(Step step, @Nullable Throwable failure) {
        lanes.end(step, failure == null);
        if (!lease.isHeld() || failure instanceof CancellationException || failure instanceof Converting.SwitchedOff) {
            return;
        }
        if (failure == null) {
            complete(step);
        } else if (failure instanceof InvalidInputException lost) {
            halted = lost.getMessage();
        } else if (TaskFailure.covers(failure)) {
            fail(step, String.valueOf(failure.getMessage()));
        } else if (failure instanceof Overtaken overtaken) {
            throw overtaken;
        } else if (StorageFaults.isUnavailable(failure) || StorageFaults.isFull(failure)) {
            throw new IllegalStateException("The database was lost, so the run will be taken up again", failure);
        } else {
            LOG.error(
                    "A runner failed: {}",
                    site.tools.connections().withoutSecrets(ExceptionUtils.getStackTrace(failure)));
            fail(step, "Waveplan or a driver failed at this task. The service's log has the cause.");
        }
    }

    private void complete(Step step) {
        Task task = step.task();
        if (task == null || step.runner() == Runner.JDBC_DEFERRED) {
            return;
        }
        if (step.runner() == Runner.TRANSLATOR || step.runner() == Runner.TYPE_MAPPING) {
            runners.noteTranslated(step.unit());
        }
        try {
            reporter.advance(seen, step.unit(), task, null);
        } catch (RefusedException e) {
            fail(step, "It was done, but couldn't be recorded: " + e.getMessage());
        }
    }

    private void fail(Step step, String message) {
        String error = site.tools.connections().withoutSecrets(message).replace('\0', '?');
        Journal journal = site.journal(step.unit(), step.word());
        if (step.mayComeEarly()) {
            journal.log("It is tried again after the rest of its cycle, as it failed: " + error);
            return;
        }
        journal.log("Failed: " + error);
        Task task = step.task();
        if (task == null) {
            site.tools.deployments().failDeferred(site.keyOf(step.unit()), error, run.wave());
            return;
        }
        try {
            reporter.advance(seen, step.unit(), task, error);
        } catch (RefusedException e) {
            journal.log("Somebody else has taken it further: " + e.getMessage());
        }
    }

    private Ending endingOf(Agenda agenda) {
        Project project = seen.project();
        ProjectStatus status = project.status();
        long version = seen.head().version();
        String error = halted != null ? halted : agenda.deferredError().orElse(null);
        if (run.mode() == Mode.TRANSLATE && error == null) {
            long left = agenda.members()
                    .filter(unit -> status.isOpen(unit) && status.taskOf(unit) == Task.CONVERT)
                    .count();
            error = left == 0
                    ? null
                    : "Not all is converted: the wave has %d object(s) left. The run's objects say why."
                            .formatted(left);
        }
        if (error != null || run.mode() == Mode.TRANSLATE) {
            return new Ending(error == null ? State.DONE : State.FAILED, error, version);
        }
        State state = switch (status.stateOf(project.wave(run.wave()))) {
            case DONE -> State.DONE;
            case FAILED -> State.FAILED;
            default -> State.WAITING;
        };
        return new Ending(state, null, version);
    }

    /** Cuts the steps that are under way. One that has just succeeded is recorded, and the others are done again. */
    private void windDown() throws InterruptedException {
        threads.shutdownNow();
        if (!threads.awaitTermination(WINDING_DOWN.toMillis(), TimeUnit.MILLISECONDS)) {
            LOG.warn("A step of the run of wave {} hasn't ended when it was told to", run.wave());
        }
        outcomes.stream().filter(outcome -> outcome.failure() == null).forEach(outcome -> take(outcome.step(), null));
    }
}
