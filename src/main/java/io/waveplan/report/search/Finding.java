package io.waveplan.report.search;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.Optional;

/** Something about an object that deserves a look before its wave starts. */
public enum Finding {
    CYCLE("cycle", "In a cycle"),
    MISSING("missing", "Needs something missing"),
    LARGE_TABLE("largeTable", "Large table"),
    NEEDS_ATTENTION("needsAttention", "Conversion needs attention"),
    PULLED_FORWARD("pulledForward", "Pulled forward"),
    REVIEW("review", "Flagged for review"),
    PINNED("pinned", "Pinned");

    private final String word;
    private final String label;

    Finding(String word, String label) {
        this.word = word;
        this.label = label;
    }

    /** Finds a finding by its word, in any letter case. */
    public static Optional<Finding> named(String word) {
        return Arrays.stream(values())
                .filter(finding -> finding.word.equalsIgnoreCase(word))
                .findFirst();
    }

    @JsonValue
    public String word() {
        return word;
    }

    /** The finding in words for people. */
    public String label() {
        return label;
    }
}
