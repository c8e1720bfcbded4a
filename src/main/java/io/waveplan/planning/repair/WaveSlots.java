package io.waveplan.planning.repair;

import io.waveplan.planning.plan.WaveAssignment;

/**
 * The places that a repair can put a block in: the baseline's waves, and a <em>gap</em> before, between and after them,
 * whose blocks become new waves. Gaps are the even numbers. Where a pin fixes a wave's number, no gap before it is open.
 *
 * @param pinnedWaves how many waves there are up to the last that holds a pin
 */
public record WaveSlots(int waveCount, int pinnedWaves) {
    static final int NONE = WaveAssignment.NONE;

    public static int ofWave(int wave) {
        return 2 * wave + 1;
    }

    static int gapBefore(int wave) {
        return 2 * wave;
    }

    /** The wave at the slot; for a gap, the one after it. */
    static int waveAt(int slot) {
        return slot / 2;
    }

    static boolean isGap(int slot) {
        return slot % 2 == 0;
    }

    int count() {
        return 2 * waveCount + 1;
    }

    /** The first gap that may be used. All later ones may too. */
    int firstOpenGap() {
        return gapBefore(pinnedWaves);
    }

    boolean isClosed(int slot) {
        return isGap(slot) && slot < firstOpenGap();
    }
}
