package io.waveplan.projects.model.messages;

import java.util.Locale;

/** The kinds of refusal that a client of the API can tell apart. Their words are part of the API. */
public enum RefusalCode {
    OBJECT_NOT_FOUND,
    WAVE_NOT_FOUND,
    FORBIDDEN,
    NO_CATALOG,
    CONFIRM_REQUIRED,
    PROJECT_STARTED,
    WAVE_LOCKED,
    WAVE_FROZEN,
    WAVE_EMPTY,
    WAVE_NEEDED,
    WAVE_NOT_APPROVED,
    WAVE_NOT_STARTED,
    ORDER_BROKEN,
    NEEDS_NOT_APPROVED,
    NEEDS_NOT_DONE,
    ALREADY_CLAIMED,
    WRONG_TASK,
    BLOCKED,
    UNCONVERTED,
    OBJECT_FINISHED,
    OBJECT_EXCLUDED,
    OBJECT_SKIPPED,
    OBJECT_HELD_UP,
    NOT_FAILED,
    NOT_SKIPPED,
    NOTHING_TO_WAIVE;

    public String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
