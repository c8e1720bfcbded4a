package io.waveplan.projects.model;

import io.waveplan.projects.model.messages.CamelCaseEnum;

/** Where an object stands. It is the first of these that applies. */
public enum ObjectState implements CamelCaseEnum {
    /** Needed, or once loaded, but not in the catalog. */
    MISSING,
    EXCLUDED,
    FINISHED,
    /** Its tasks are completed, but it has deferred statements that haven't been run, skipped or failed. */
    DEFERRED,
    SKIPPED,
    /** It can't be deployed, as it needs something skipped, directly or not. */
    HELD_UP,
    FAILED,
    CLAIMED,
    /** It needs something that isn't deployed. */
    BLOCKED,
    READY
}
