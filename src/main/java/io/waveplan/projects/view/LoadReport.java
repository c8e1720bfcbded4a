package io.waveplan.projects.view;

import static java.util.Objects.requireNonNull;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.projects.model.ProgressCounts;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.UnmetNeed;
import io.waveplan.projects.model.setup.CatalogReload;
import io.waveplan.projects.store.ProjectSnapshot;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

@Schema(description = "What loading a catalog changed.")
public record LoadReport(
        CatalogView catalog,
        ProgressCounts progress,
        @Schema(description = "How many objects came.") int addedCount,

        @Schema(description = "Those." + TruncatedLists.LIMIT_NOTE)
        List<ObjectInWave> added,

        @Schema(description = "How many objects went. Their waves and progress are kept, in case they come back.")
        int removedCount,

        @Schema(description = "Those, with the members of approved and frozen waves first." + TruncatedLists.LIMIT_NOTE)
        List<ObjectInWave> removed,

        @Schema(description = "How many needs of approved and frozen waves are unmet that weren't before.")
        int breakCount,

        @Schema(description = "Those." + TruncatedLists.LIMIT_NOTE)
        List<OrderBreakView> breaks,

        @Schema(
                description =
                        "The approved and frozen waves that have lost an object, have such a need, or have to check an object again as its source has changed.")
        List<Integer> affectedWaves) {

    public static LoadReport of(ProjectSnapshot after, CatalogReload.ReloadResult report) {
        Project project = after.project();
        int[] locked = report.removed().stream().filter(project::isLocked).toArray();
        return new LoadReport(
                CatalogView.of(requireNonNull(after.storedCatalog())),
                after.header().totals().objects(),
                report.added().cardinality(),
                TruncatedLists.objects(project, report.added().stream()),
                report.removed().cardinality(),
                TruncatedLists.objects(
                        project,
                        IntStream.concat(
                                Arrays.stream(locked),
                                report.removed().stream().filter(unit -> !project.isLocked(unit)))),
                report.breaks().size(),
                TruncatedLists.breaks(project, report.breaks()),
                Stream.of(
                                Arrays.stream(locked),
                                report.reopened().stream().filter(project::isLocked),
                                report.breaks().stream().mapToInt(UnmetNeed::object))
                        .flatMapToInt(units -> units)
                        .map(project::waveOf)
                        .distinct()
                        .sorted()
                        .boxed()
                        .toList());
    }
}
