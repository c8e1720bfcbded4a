package io.waveplan.execution.runners;

import org.jspecify.annotations.Nullable;

/**
 * What is next for an object.
 *
 * @param runner null if nothing here can do its task
 * @param waitsFor why that doesn't start now, as a sentence; null if it can, or if nothing is left
 */
public record NextStep(
        @Nullable RunnerKind runner, @Nullable String waitsFor) {
    public static final NextStep NOTHING = new NextStep(null, null);

    public static NextStep of(RunnerKind runner) {
        return new NextStep(runner, null);
    }

    static NextStep report(String because) {
        return new NextStep(null, "It waits for a report, as " + because + ".");
    }

    public NextStep waiting(String sentence) {
        return new NextStep(runner, sentence);
    }

    public boolean isReady() {
        return runner != null && waitsFor == null;
    }
}
