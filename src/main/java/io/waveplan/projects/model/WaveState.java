package io.waveplan.projects.model;

import io.waveplan.projects.model.messages.CamelCaseEnum;

/** Where a wave stands. From {@link #RUNNING} on it is frozen, and its members' progress decides. */
public enum WaveState implements CamelCaseEnum {
    DRAFT,
    APPROVED,
    RUNNING,
    FAILED,
    DONE
}
