package io.waveplan.report;

import com.fasterxml.jackson.annotation.JsonValue;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.Locale;

@Schema(description = "How far a run has come.")
public record PlanningProgress(
        @Schema(description = "What it is doing.", example = "reading")
        PlanningStep step,

        @Schema(description = "The units read so far.", example = "12288")
        int unitsRead) {

    public static final PlanningProgress WAITING = new PlanningProgress(PlanningStep.WAITING, 0);

    /** The steps of a run, in order. */
    public enum PlanningStep {
        WAITING,
        READING,
        PLANNING,
        ANALYZING,
        WRITING;

        @JsonValue
        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
