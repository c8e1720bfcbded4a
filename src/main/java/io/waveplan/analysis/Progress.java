package io.waveplan.analysis;

import com.fasterxml.jackson.annotation.JsonValue;
import io.swagger.v3.oas.annotations.media.Schema;
import java.util.Locale;

@Schema(description = "How far a run has come.")
public record Progress(
        @Schema(description = "What it is doing.", example = "reading")
        Step step,

        @Schema(description = "The units read so far.", example = "12288")
        int unitsRead) {

    public static final Progress WAITING = new Progress(Step.WAITING, 0);

    /** The steps of a run, in order. */
    public enum Step {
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
