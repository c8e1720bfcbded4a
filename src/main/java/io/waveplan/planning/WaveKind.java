package io.waveplan.planning;

import com.fasterxml.jackson.annotation.JsonValue;
import io.waveplan.estate.Phase;

/** What a wave is for. */
public enum WaveKind {
    PRIORITY("priority"),
    USE_CASE("useCase"),
    TABLE("table"),
    VIEW("view"),
    FUNCTION("function"),
    PROCEDURE("procedure"),
    ETL("etl"),
    MIXED("mixed"),
    /** Containers, helpers and what they need, in level ordering. */
    FOUNDATION("foundation"),
    LEVEL("level"),
    LARGE_TABLE("largeTable"),
    /** Cycles, and objects that are flagged or need something missing, in level ordering. */
    REVIEW("review");

    private final String word;

    WaveKind(String word) {
        this.word = word;
    }

    public static WaveKind of(Phase phase) {
        return switch (phase) {
            case TABLE -> TABLE;
            case VIEW -> VIEW;
            case FUNCTION -> FUNCTION;
            case PROCEDURE -> PROCEDURE;
            case ETL -> ETL;
        };
    }

    /** Whether such waves come before those of the ordering. */
    public boolean isLead() {
        return this == PRIORITY || this == USE_CASE;
    }

    @JsonValue
    public String word() {
        return word;
    }
}
