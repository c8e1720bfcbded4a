package io.waveplan.projects.model;

import io.waveplan.projects.model.messages.CamelCaseEnum;

/** Why a need blocks an object, or breaks the order of waves. */
public enum UnmetNeedReason implements CamelCaseEnum {
    MISSING("is missing"),
    EXCLUDED("is excluded"),
    SKIPPED("is skipped"),
    HELD_UP("is held up by something skipped"),
    UNPLANNED("is in no wave"),
    LATER_WAVE("is in a later wave"),
    /** Its wave is earlier, but a draft below an approved one, or not started below a frozen one. */
    WAVE_BEHIND("is in a wave that hasn't come as far"),
    NOT_DEPLOYED("isn't deployed yet");

    private final String clause;

    UnmetNeedReason(String clause) {
        this.clause = clause;
    }

    String clause() {
        return clause;
    }
}
