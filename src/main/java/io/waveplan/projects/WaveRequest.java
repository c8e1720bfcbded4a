package io.waveplan.projects;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.estate.InvalidOptionException;
import io.waveplan.estate.OptionFault;
import io.waveplan.projects.model.Wave;
import io.waveplan.projects.model.catalog.Catalog;
import java.time.LocalDate;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

@Schema(description = "What people set for a wave. In a PATCH, a field that is left out stays, and null clears it.")
public record WaveRequest(
        @Schema(description = "Its name.", example = "Pilot") @Nullable
        String name,

        @Schema(description = "Who answers for it.", example = "The sales team") @Nullable
        String owner,

        @Schema(description = "Any text.", example = "null", nullable = true) @Nullable
        String description,

        @Schema(
                description = "In place of the date that the cutover gives.",
                format = "date",
                example = "null",
                nullable = true)
        @Nullable
        String plannedStart,

        @Schema(
                description = "In place of the date that the cutover gives.",
                format = "date",
                example = "null",
                nullable = true)
        @Nullable
        String plannedEnd,

        @Schema(description = "The ids of all its objects. They leave the drafts that they are in.", example = "[]")
        @Nullable
        List<String> objects,

        @Schema(description = "Whether to move the fewest other objects that keep the order.", example = "false")
        @Nullable
        Boolean cascade) {

    static WaveRequest of(Wave.Labels labels) {
        return new WaveRequest(
                labels.name(),
                labels.owner(),
                labels.description(),
                Objects.toString(labels.plannedStart(), null),
                Objects.toString(labels.plannedEnd(), null),
                null,
                null);
    }

    Wave.Labels labels() {
        LocalDate start = RequestFields.date("plannedStart", plannedStart);
        LocalDate end = RequestFields.date("plannedEnd", plannedEnd);
        if (start != null && end != null && end.isBefore(start)) {
            throw new InvalidOptionException("plannedEnd", OptionFault.END_BEFORE_START, end, start);
        }
        return new Wave.Labels(
                RequestFields.text("name", name, RequestFields.MAX_NAME_LENGTH),
                RequestFields.text("owner", owner, RequestFields.MAX_NAME_LENGTH),
                RequestFields.text("description", description, RequestFields.MAX_TEXT_LENGTH),
                start,
                end);
    }

    @Nullable
    BitSet membersIn(Catalog catalog) {
        return objects == null ? null : catalog.require(RequestFields.ids("objects", objects));
    }
}
