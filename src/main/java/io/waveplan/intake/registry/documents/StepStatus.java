package io.waveplan.intake.registry.documents;

import java.util.Arrays;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** How far a step has come, in the registry's words. */
public enum StepStatus {
    PENDING("pending", 0),
    IN_PROGRESS("inProgress", 1),
    /** As far along as {@link #IN_PROGRESS}, since a step that is tried again goes from either to the other. */
    FAILED("failed", 1),
    EXCLUDED("excluded", 2),
    COMPLETED("completed", 3);

    private final String word;
    private final int progress;

    StepStatus(String word, int progress) {
        this.word = word;
        this.progress = progress;
    }

    /** The status of a field such as {@code codeStatus.conversion}; empty if that is a word which we don't know. */
    static Optional<StepStatus> in(JsonNode field) {
        JsonNode word = field.path("status");
        if (word.isMissingNode() || word.isNull()) {
            return Optional.of(PENDING);
        }
        return Arrays.stream(values())
                .filter(status -> status.word.equals(word.asString("")))
                .findFirst();
    }

    public String word() {
        return word;
    }

    boolean isFurtherThan(StepStatus other) {
        return progress > other.progress;
    }
}
