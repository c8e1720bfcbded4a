package io.waveplan.planning;

import java.util.concurrent.CancellationException;

/** Lets a plan be given up by interrupting the thread that asked for it, whichever thread is at work on it. */
record Cancellation(Thread asker) {

    static Cancellation byCurrentThread() {
        return new Cancellation(Thread.currentThread());
    }

    void check() {
        if (asker.isInterrupted()) {
            throw new CancellationException("The plan is no longer wanted");
        }
    }
}
