package io.waveplan.projects.model;

/** Where a wave stands. From {@link #RUNNING} on it is frozen, and its members' progress decides. */
public enum WaveState implements Worded {
    DRAFT,
    APPROVED,
    RUNNING,
    FAILED,
    DONE
}
