package io.waveplan.execution.runners;

import io.waveplan.execution.runners.WaitReason.StepWait;
import org.jspecify.annotations.Nullable;

/**
 * What is next for an object.
 *
 * @param runner null if nothing here can do its task
 * @param waitsFor why that doesn't start now; null if it can, or if nothing is left
 */
public record NextStep(
        @Nullable RunnerKind runner, @Nullable StepWait waitsFor) {
    public static final NextStep NOTHING = new NextStep(null, null);

    public static NextStep of(RunnerKind runner) {
        return new NextStep(runner, null);
    }

    static NextStep withoutRunner(WaitReason reason) {
        return new NextStep(null, reason.about(""));
    }

    public NextStep waiting(StepWait wait) {
        return new NextStep(runner, wait);
    }

    public boolean isReady() {
        return runner != null && waitsFor == null;
    }
}
