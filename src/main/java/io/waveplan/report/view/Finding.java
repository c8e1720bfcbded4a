package io.waveplan.report.view;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.Optional;

/** Something about an object that deserves a look before its wave starts. */
public enum Finding {
    CYCLE("cycle", "In a cycle", "The sheet Cycles has the needs to add once the whole cycle exists."),
    MISSING("missing", "Needs something missing", "The sheet Missing has what to supply, and by which wave."),
    LARGE_TABLE("largeTable", "Large table", "Too large to copy directly: its rows go through a pipeline."),
    NEEDS_ATTENTION("needsAttention", "Conversion needs attention", "The converter left work to do."),
    PULLED_FORWARD(
            "pulledForward", "Pulled forward", "Comes earlier than others of its type, as an earlier object needs it."),
    REVIEW("review", "Flagged for review", "It may need more than the plan knows, as with dynamic SQL."),
    PINNED("pinned", "Pinned", "Held in its wave by a pin.");

    private final String word;
    private final String label;
    private final String workbookNote;

    Finding(String word, String label, String workbookNote) {
        this.word = word;
        this.label = label;
        this.workbookNote = workbookNote;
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

    /** What the workbook's summary says beside the count. */
    public String workbookNote() {
        return workbookNote;
    }
}
