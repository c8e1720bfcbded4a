package io.waveplan.projects.view;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.intake.format.ShortList;
import io.waveplan.intake.registry.writeback.RegistryFolder;
import io.waveplan.projects.model.catalog.Catalog;
import io.waveplan.projects.store.ProjectSnapshot;
import java.util.List;
import java.util.stream.Stream;

@Schema(description = "What was written to the registry, or would be.")
public record SyncReport(
        @Schema(description = "The version of the project that was written.")
        long version,

        @Schema(description = "How many units' files changed.")
        int changed,

        @Schema(description = "In how many of them the wave or the place in it did.")
        int wavesChanged,

        @Schema(description = "In how many `inScope` did.") int scopesChanged,
        @Schema(description = "In how many a status did.") int statusesChanged,
        @Schema(description = "How many needed no change.") int unchanged,

        @Schema(description = "The objects that the registry no longer has." + TruncatedLists.LIMIT_NOTE)
        List<String> unknownIds,

        @Schema(description = "Where the registry still differs from the project, and why.")
        List<String> warnings) {

    private static final int NAMED_IN_A_WARNING = 5;

    public static SyncReport of(ProjectSnapshot written, RegistryFolder.WriteBackResult result) {
        Catalog catalog = written.project().catalog();
        Stream<String> warnings = Stream.concat(
                warning(
                        catalog,
                        result.unwrittenDeployments(),
                        "The deployment of %s is not in the registry: SCAI has no field for that of a script, or of an ETL unit without parts. The project keeps it."),
                warning(
                        catalog,
                        result.outOfScope(),
                        "The registry has %s out of scope, though the project has a wave for that. Load the catalog again, and include what belongs."));
        return new SyncReport(
                written.header().version(),
                result.changed(),
                result.wavesChanged(),
                result.scopesChanged(),
                result.statusesChanged(),
                result.unchanged(),
                result.unknownIds().stream().limit(TruncatedLists.LIMIT).toList(),
                warnings.toList());
    }

    private static Stream<String> warning(Catalog catalog, List<String> ids, String sentence) {
        List<String> names =
                ids.stream().map(id -> catalog.name(catalog.find(id))).toList();
        return names.isEmpty()
                ? Stream.empty()
                : Stream.of(sentence.formatted(ShortList.of(names, NAMED_IN_A_WARNING)));
    }
}
