package io.waveplan.waves.jobs;

import io.waveplan.intake.input.InputLimits;
import io.waveplan.platform.http.Problem;
import io.waveplan.platform.memory.MemoryBudget;
import io.waveplan.report.PlanningProgress;
import io.waveplan.waves.ClaimMeter;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Watches one worker's attempt at a run: notes its progress, grows its memory claim, and stops it when it has to. */
final class PlanAttempt implements Consumer<PlanningProgress>, InputLimits.MemoryMeter, AutoCloseable {
    private final ClaimMeter meter;
    private final Thread worker = Thread.currentThread();
    private volatile PlanningProgress progress = new PlanningProgress(PlanningProgress.PlanningStep.READING, 0);
    private volatile @Nullable RuntimeException stopReason;
    private boolean closed;

    PlanAttempt(MemoryBudget.MemoryClaim claim) {
        this.meter = new ClaimMeter(claim);
    }

    PlanningProgress progress() {
        return progress;
    }

    @Override
    public void accept(PlanningProgress now) {
        boolean newStep = now.step() != progress.step();
        progress = now;
        checkpoint(() -> {
            if (newStep && now.step() == PlanningProgress.PlanningStep.PLANNING) {
                meter.willPlan();
            }
        });
    }

    @Override
    public void counted(int unitCount, int edgeCount) {
        checkpoint(() -> meter.counted(unitCount, edgeCount));
    }

    @Override
    public void willHold(long bytes) {
        checkpoint(() -> meter.willHold(bytes));
    }

    @Override
    public void stillReading() {
        checkpoint(meter::stillReading);
    }

    /** Why the attempt failed. A reason of its own comes first, as a parser may have wrapped it or passed it off. */
    Throwable causeOf(Throwable failure) {
        if (stopReason != null) {
            return stopReason;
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

        Thread.interrupted();
    }

    /** May be called from any thread. It does nothing once the attempt is closed. */
    synchronized void cancel() {
        if (!closed) {
            stopReason = new CancellationException();
            worker.interrupt();
        }
    }

    private void checkpoint(Runnable check) {
        if (stopReason == null && worker.isInterrupted()) {
            stopReason = new CancellationException();
        }
        if (stopReason != null) {
            throw stopReason;
        }
        try {
            check.run();
        } catch (RuntimeException e) {
            stopReason = e;
            throw e;
        }
    }
}
