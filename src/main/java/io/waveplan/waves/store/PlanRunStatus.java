package io.waveplan.waves.store;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Locale;

/** Where a run stands. */
public enum PlanRunStatus {
    QUEUED,
    RUNNING,
    SUCCEEDED,
    FAILED;

    public static PlanRunStatus of(String word) {
        return valueOf(word.toUpperCase(Locale.ROOT));
    }

    @JsonValue
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }
}
