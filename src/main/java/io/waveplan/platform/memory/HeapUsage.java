package io.waveplan.platform.memory;

/** The real heap. Estimates go by counts, and this catches what counts don't show, such as very long names. */
final class HeapUsage {
    private static final double CROWDED = 0.88;

    /** Below {@link #CROWDED}, so that one forced collection is far from the next. */
    private static final double FULL = 0.80;

    private HeapUsage() {}

    /** Costs nanoseconds, unless the heap is so crowded that only a collection tells what of it is garbage. */
    static boolean hasRoomFor(long bytes) {
        if (shareWith(bytes) <= CROWDED) {
            return true;
        }
        System.gc();
        return shareWith(bytes) <= FULL;
    }

    private static double shareWith(long bytes) {
        Runtime runtime = Runtime.getRuntime();
        return (double) (runtime.totalMemory() - runtime.freeMemory() + bytes) / runtime.maxMemory();
    }
}
