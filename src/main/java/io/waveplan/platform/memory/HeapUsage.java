package io.waveplan.platform.memory;

/** The real heap. Estimates go by counts, and this catches what counts don't show, such as very long names. */
final class HeapUsage {
    private static final double COLLECT_ABOVE = 0.88;

    /** Below {@link #COLLECT_ABOVE}, so that one forced collection is far from the next. */
    private static final double FULL_ABOVE = 0.80;

    private HeapUsage() {}

    /** Costs nanoseconds, unless the heap is so crowded that only a collection tells what of it is garbage. */
    static boolean hasRoomFor(long bytes) {
        if (shareWith(bytes) <= COLLECT_ABOVE) {
            return true;
        }
        System.gc();
        return shareWith(bytes) <= FULL_ABOVE;
    }

    private static double shareWith(long bytes) {
        Runtime runtime = Runtime.getRuntime();
        return (double) (runtime.totalMemory() - runtime.freeMemory() + bytes) / runtime.maxMemory();
    }
}
