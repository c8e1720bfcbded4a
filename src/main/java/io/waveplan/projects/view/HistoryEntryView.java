package io.waveplan.projects.view;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.projects.model.catalog.Task;
import io.waveplan.projects.store.ProjectHistory;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Schema(description = "One change of a project.")
public record HistoryEntryView(
        @Schema(description = "The version that it made.") long version,
        @Schema(description = "When.") Instant at,

        @Schema(description = "Who.", example = "key:portal")
        String actor,

        @Schema(
                description = "What kind of change: a transition's status, or a word such as `move`.",
                example = "approve")
        String action,

        @JsonIgnore @Nullable Task task,

        @Schema(description = "What, in words.") String summary,

        @Schema(description = "The number that its wave had then, if it was about one.", nullable = true) @Nullable
        Integer wave,

        @Schema(description = "How many objects it changed.")
        int objectCount,

        @Schema(description = "Their ids." + TruncatedLists.LIMIT_NOTE)
        List<String> objects) {

    public static HistoryEntryView of(ProjectHistory.HistoryEntry line) {
        List<String> objects = line.objects().get();
        return new HistoryEntryView(
                line.version(),
                line.at(),
                line.actor(),
                line.action(),
                line.task(),
                line.summary(),
                ObjectInWave.numberOf(line.wave()),
                objects.size(),
                objects.stream().limit(TruncatedLists.LIMIT).toList());
    }
}
