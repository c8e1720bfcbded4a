package io.waveplan.projects.view;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.projects.store.Provenance;
import io.waveplan.projects.store.StoredCatalog;
import java.time.Instant;
import java.util.List;

@Schema(name = "ProjectCatalog", description = "The last load of a project's catalog.")
public record CatalogView(
        @Schema(description = "The path, the connection or the files that were read.")
        String input,

        @Schema(description = "Their format.", example = "scaiRegistry")
        String format,

        @Schema(description = "When they were read.") Instant loadedAt,

        @Schema(description = "The objects that they hold, in scope or not.")
        long objects,

        @Schema(description = "What the readers noticed.") List<String> warnings) {

    static CatalogView of(StoredCatalog source) {
        Provenance from = source.provenance();
        return new CatalogView(
                from.input(),
                from.format(),
                from.loadedAt(),
                source.catalog().objects().count(),
                from.warnings());
    }
}
