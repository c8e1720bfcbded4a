package io.waveplan.planning.problem;

import com.fasterxml.jackson.annotation.JsonValue;
import io.waveplan.estate.Phase;

/** What a wave is for. */
public enum WaveKind {
    PRIORITY("priority", "Priority"),
    USE_CASE("useCase", "Use case"),
    TABLE("table", "Tables"),
    VIEW("view", "Views"),
    FUNCTION("function", "Functions"),
    PROCEDURE("procedure", "Procedures"),
    ETL("etl", "ETL"),
    MIXED("mixed", "Mixed"),
    /** Containers, helpers and what they need, in level ordering. */
    FOUNDATION("foundation", "Foundation"),
    LEVEL("level", "Level"),
    LARGE_TABLE("largeTable", "Large tables"),
    /** Cycles, and objects that are flagged or need something missing, in level ordering. */
    REVIEW("review", "To review");

    private final String word;
    private final String title;

    WaveKind(String word, String title) {
        this.word = word;
        this.title = title;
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
    public boolean isPriorityGroup() {
        return this == PRIORITY || this == USE_CASE;
    }

    /** What people see. */
    public String title() {
        return title;
    }

    @JsonValue
    public String word() {
        return word;
    }
}
