package io.waveplan.waves.jobs;

import io.waveplan.intake.input.InputLimits;
import io.waveplan.platform.http.Problem;
import io.waveplan.platform.memory.MemoryBudget;
import io.waveplan.report.PlanningProgress;
import io.waveplan.waves.ClaimMeter;
import io.waveplan.waves.store.PlanRun;
import io.waveplan.waves.store.RunRepository;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Watches one worker's attempt at a run: stores its progress, grows its claim, and stops it when it has to. */
final class PlanAttempt implements Consumer<PlanningProgress>, InputLimits.MemoryMeter, AutoCloseable {
    /** Each report is a commit, so a short run makes none. */
    private static final Duration REPORT_INTERVAL = Duration.ofMillis(500);

    private final PlanRun run;
    private final RunRepository runs;
    private final ClaimMeter meter;
    private final CompletableFuture<Void> ending;
    private final Thread worker = Thread.currentThread();
    private long lastReport = System.nanoTime();
    private PlanningProgress progress = PlanningProgress.WAITING;

    private boolean closed;
    private volatile @Nullable RuntimeException stop;

    /** Takes a future that completes if the run is deleted, here or on another replica. */
    @SuppressWarnings("FutureReturnValueIgnored") // Interrupting can't fail.
    PlanAttempt(PlanRun run, RunRepository runs, MemoryBudget.MemoryClaim claim, CompletableFuture<Void> ending) {
        this.run = run;
        this.runs = runs;
        this.meter = new ClaimMeter(claim);
        this.ending = ending;
        ending.thenRun(this::interrupt);
    }

    @Override
    public void accept(PlanningProgress now) {
        boolean newStep = now.step() != progress.step();
        progress = now;
        require(() -> {
            if (newStep && now.step() == PlanningProgress.PlanningStep.PLANNING) {
                meter.willPlan();
            }
            if (System.nanoTime() - lastReport >= REPORT_INTERVAL.toNanos()) {
                lastReport = System.nanoTime();
                if (!runs.report(run, now)) {
                    throw new CancellationException();
                }
            }
        });
    }

    @Override
    public void counted(int unitCount, int edgeCount) {
        require(() -> meter.counted(unitCount, edgeCount));
    }

    @Override
    public void willHold(long bytes) {
        require(() -> meter.willHold(bytes));
    }

    @Override
    public void stillReading() {
        require(meter::stillReading);
    }

    /** Why the attempt failed. A reason of its own comes first, as a parser may have wrapped it or passed it off. */
    Throwable causeOf(Throwable failure) {
        if (stop != null) {
            return stop;
        }
        if (worker.isInterrupted()) {
            return new CancellationException();
        }
        return meter.causeOf(failure);
    }

    Problem tooLarge() {
        return meter.tooLarge();
    }

    /** Leaves the thread uninterrupted, as it still has to store what became of the run. */
    @Override
    public synchronized void close() {
        closed = true;
        ending.cancel(false);
        Thread.interrupted();
    }

    private synchronized void interrupt() {
        if (!closed) {
            stop = new CancellationException();
            worker.interrupt();
        }
    }

    private void require(Runnable check) {
        if (stop == null && worker.isInterrupted()) {
            stop = new CancellationException();
        }
        if (stop != null) {
            throw stop;
        }
        try {
            check.run();
        } catch (RuntimeException e) {
            stop = e;
            throw e;
        }
    }
}
