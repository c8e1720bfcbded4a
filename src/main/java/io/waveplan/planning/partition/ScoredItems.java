package io.waveplan.planning.partition;

/** Packs a score and an item into a long, so that primitive sorts and heaps can rank items. Ties go to the lower item. */
final class ScoredItems {
    private ScoredItems() {}

    /** The bits of a float that isn't negative sort as the float does. */
    static long highestFirst(float score, int item) {
        return (long) -Float.floatToIntBits(score) << Integer.SIZE | item;
    }

    static int item(long ranked) {
        return (int) ranked;
    }
}
