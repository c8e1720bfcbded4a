package io.waveplan.waves.jobs;

import io.waveplan.platform.memory.MemoryBudget;
import io.waveplan.report.PlanningProgress;
import io.waveplan.waves.ClaimMeter;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;

/** Watches one worker's attempt at a run: notes its progress, grows its memory claim, and stops it when it has to. */
final class PlanAttempt extends ClaimMeter implements Consumer<PlanningProgress>, AutoCloseable {

    private final Thread worker = Thread.currentThread();
    private volatile PlanningProgress progress = new PlanningProgress(PlanningProgress.PlanningStep.READING, 0);
    private volatile boolean cancelled;
    private boolean closed;

    PlanAttempt(MemoryBudget.MemoryClaim claim) {
        super(claim);
    }

    PlanningProgress progress() {
        return progress;
    }

    @Override
    public void accept(PlanningProgress now) {
        boolean newStep = now.step() != progress.step();
        progress = now;
        if (newStep && now.step() == PlanningProgress.PlanningStep.PLANNING) {
            willPlan();
        } else {
            checkpoint(() -> {});
        }
    }

    /** A cancellation comes first, as a parser may have wrapped it or passed it off. */
    @Override
    public Throwable causeOf(Throwable failure) {
        return cancelled || worker.isInterrupted() ? new CancellationException() : super.causeOf(failure);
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
            cancelled = true;
            worker.interrupt();
        }
    }

    @Override
    protected void checkpoint(Runnable check) {
        if (cancelled || worker.isInterrupted()) {
            cancelled = true;
            throw new CancellationException();
        }
        super.checkpoint(check);
    }
}
