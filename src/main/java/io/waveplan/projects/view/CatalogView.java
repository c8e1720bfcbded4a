package io.waveplan.projects.view;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.intake.catalog.CatalogScope;
import io.waveplan.projects.store.CatalogOrigin;
import io.waveplan.projects.store.StoredCatalog;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Schema(name = "ProjectCatalog", description = "The last load of a project's catalog.")
public record CatalogView(
        @Schema(description = "The path, the connection or the files that were read.")
        String input,

        @Schema(description = "The path, if one was read.", nullable = true) @Nullable
        String projectPath,

        @Schema(description = "The connection, if one was read.", nullable = true) @Nullable
        String connection,

        @Schema(description = "What was read of it, if not the project's scope.")
        @JsonInclude(JsonInclude.Include.NON_NULL)
        @Nullable
        CatalogScope scope,

        @Schema(description = "The input's format.", example = "scaiRegistry")
        String format,

        @Schema(
                description = "The source's vendor, if the input or the request told it.",
                nullable = true,
                example = "sqlserver")
        @Nullable
        String dialect,

        @Schema(description = "When it was read.") Instant loadedAt,

        @Schema(description = "The objects that it holds, in scope or not.")
        long objects,

        @Schema(description = "What the readers noticed.") List<String> warnings) {

    static CatalogView of(StoredCatalog source) {
        CatalogOrigin from = source.origin();
        return new CatalogView(
                from.input(),
                from.path() == null ? null : from.input(),
                from.connection(),
                from.scope(),
                from.format(),
                from.vendor() == null ? null : from.vendor().type().id(),
                from.loadedAt(),
                source.catalog().objects().count(),
                from.warnings());
    }
}
