package io.waveplan.graph;

import java.util.concurrent.CancellationException;

/** Lets a long computation be given up by interrupting the thread that asked for it, whichever thread is at work on it. */
public record Cancellation(Thread requester) {

    public static Cancellation byCurrentThread() {
        return new Cancellation(Thread.currentThread());
    }

    public void check() {
        if (requester.isInterrupted()) {
            throw new CancellationException("The plan is no longer wanted");
        }
    }
}
