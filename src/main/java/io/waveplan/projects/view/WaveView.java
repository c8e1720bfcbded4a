package io.waveplan.projects.view;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonInclude;
import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.planning.problem.WaveKind;
import io.waveplan.projects.model.ProgressCounts;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.ProjectStatus;
import io.waveplan.projects.model.UnmetNeed;
import io.waveplan.projects.model.Wave;
import io.waveplan.projects.model.WaveState;
import io.waveplan.projects.model.waves.WaveSchedule;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Schema(name = "ProjectWave", description = "A wave of a project.")
public record WaveView(
        @Schema(description = "Its place in the order. Numbers may have gaps.", example = "3")
        int number,

        @Schema(description = "Its name. Unless one is given, a generated wave's follows its objects until it starts.")
        String name,

        @Schema(description = "Who answers for it.", nullable = true) @Nullable
        String owner,

        @Schema(description = "Any text.", nullable = true) @Nullable
        String description,

        @Schema(description = "Where it stands. From `running` on it is frozen.")
        WaveState state,

        @Schema(description = "What the planner made it for; null if it was made by hand.", nullable = true) @Nullable
        WaveKind kind,

        @Schema(description = "The earlier waves that hold something it needs.")
        List<Integer> dependsOn,

        @Schema(
                description = "Set by hand, or else from the cutover date. It is fixed when the wave starts.",
                nullable = true)
        @Nullable
        LocalDate plannedStart,

        @Schema(description = "Like `plannedStart`.", nullable = true) @Nullable
        LocalDate plannedEnd,

        @Schema(description = "When it started.", nullable = true) @Nullable
        Instant actualStart,

        @Schema(description = "When it was done.", nullable = true) @Nullable
        Instant actualEnd,

        @Schema(description = "The ids of its objects, in deployment order. Once it has started, this never changes.")
        List<String> objects,

        ProgressCounts progress,
        SizeView size,

        @Schema(description = "How many needs of its objects it stands before.")
        int breakCount,

        @Schema(description = "Those." + TruncatedLists.LIMIT_NOTE)
        List<OrderBreakView> breaks,

        @Schema(description = "That it breaks the order or stands before a helper, and what its dates contradict.")
        List<String> warnings,

        @JsonIgnore List<String> warningsBesideBreaks,

        @Schema(description = "The objects that `unskip` returned to the pool.")
        List<Wave.ReturnedObject> returned,

        @Schema(description = "The objects that the catalog no longer has." + TruncatedLists.LIMIT_NOTE)
        List<ObjectInWave> gone,

        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable ImpactView impact) {

    /** Takes the impact of the edit that this is the answer to, if it is one. */
    public static WaveView of(Project project, Wave wave, WaveSchedule schedule, @Nullable ImpactView impact) {
        ProjectStatus status = project.status();
        Wave.StartRecord start = wave.start();
        Wave.Generated generated = wave.generated();
        List<UnmetNeed> breaks = project.order().breaksOf(wave);
        Stream<String> broken =
                breaks.stream().limit(1).map(first -> "It breaks the order: " + first.describe(project) + ".");
        List<String> otherWarnings = Stream.concat(
                        project.order().helperWarningOf(wave).stream(), schedule.warningsOf(wave).stream())
                .limit(TruncatedLists.LIMIT)
                .toList();
        return new WaveView(
                wave.number(),
                project.nameOf(wave),
                wave.labels().owner(),
                wave.labels().description(),
                status.stateOf(wave),
                generated == null ? null : generated.kind(),
                project.order().dependsOn(wave),
                schedule.datesOf(wave).start(),
                schedule.datesOf(wave).end(),
                start == null ? null : start.at(),
                start == null ? null : start.endedAt(),
                start == null ? project.catalog().ids(status.membersOf(wave.number())) : start.objects(),
                status.countsOf(wave),
                SizeView.of(project.catalog(), status.membersOf(wave.number()).filter(status::isInScope)),
                breaks.size(),
                TruncatedLists.breaks(project, breaks),
                Stream.concat(broken, otherWarnings.stream())
                        .limit(TruncatedLists.LIMIT)
                        .toList(),
                otherWarnings,
                wave.returned(),
                TruncatedLists.objects(project, status.goneFrom(wave)),
                impact);
    }
}
