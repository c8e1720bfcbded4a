package io.waveplan.projects;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.estate.InvalidOptionException;
import io.waveplan.intake.catalog.CatalogScope;
import io.waveplan.waves.source.SourceRequest;
import org.jspecify.annotations.Nullable;

@Schema(description = "Where a project's catalog is read from. Give one of `projectPath`, `connection` and `estateOf`.")
public record CatalogRequest(
        @Schema(description = SourceRequest.PATH, example = "examples/retail") @Nullable
        String projectPath,

        @Schema(description = SourceRequest.CONNECTION, example = "null", nullable = true) @Nullable
        String connection,

        @Schema(
                description = "What to read of the connection. By default the project's scope.",
                example = "null",
                nullable = true)
        @Nullable
        CatalogScope scope,

        @Schema(
                description = "The id of a run of `POST /waves`, whose estate is taken.",
                example = "null",
                nullable = true)
        @Nullable
        String estateOf) {

    void requireOneSource() {
        if (estateOf == null) {
            new SourceRequest(projectPath, connection, scope).requireOneSource();
        } else if (projectPath != null || connection != null || scope != null) {
            throw new InvalidOptionException(
                    "estateOf", "Two estates are given. Give one of projectPath, connection and estateOf.");
        }
    }
}
