package io.waveplan.execution.engine;

import org.jspecify.annotations.Nullable;

/**
 * What is next for an object.
 *
 * @param runner null if nothing here can do its task
 * @param waitsFor why that doesn't start now, as a sentence; null if it can, or if nothing is left
 */
public record Prospect(@Nullable Runner runner, @Nullable String waitsFor) {
    static final Prospect NOTHING = new Prospect(null, null);

    static Prospect of(Runner runner) {
        return new Prospect(runner, null);
    }

    static Prospect report(String because) {
        return new Prospect(null, "It waits for a report, as " + because + ".");
    }

    Prospect waiting(String sentence) {
        return new Prospect(runner, sentence);
    }

    boolean isReady() {
        return runner != null && waitsFor == null;
    }
}
