package io.waveplan.planning.partition;

/** Which merges a clustering prefers. Neither way is better on every estate, so both are tried. */
enum MergeHeuristic {
    /**
     * Hubs attract little, and so do objects that are many levels apart: such a merge drags the earlier one late, or
     * the later one early, and blocks better merges. It suits stars, where a hub is best filled with its own leaves.
     */
    LOCAL(0.3f),

    /** Only edges per pair of objects count. It suits an estate whose hubs need each other, and finds their core. */
    DENSE(0);

    private final float costOfSkippedLevel;

    MergeHeuristic(float costOfSkippedLevel) {
        this.costOfSkippedLevel = costOfSkippedLevel;
    }

    /** What a cluster's edges are divided by when they are rated. */
    float nodePenalty(int size, long edgeWeight) {
        return this == DENSE ? (float) size : (float) Math.sqrt((double) size * Math.max(1, edgeWeight));
    }

    /** What an edge's rating is divided by, for the levels that lie between its ends. */
    float distancePenalty(int skippedLevels) {
        return 1 + costOfSkippedLevel * skippedLevels;
    }
}
