package io.waveplan.waves;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.connections.CatalogScope;
import io.waveplan.platform.ApiException;
import org.jspecify.annotations.Nullable;

@Schema(description = "Where an estate is: at a path on the server, or behind a connection.")
public record SourceRequest(
        @Schema(description = PATH, example = "examples/retail") @Nullable
        String projectPath,

        @Schema(description = CONNECTION, example = "null", nullable = true) @Nullable
        String connection,

        @Schema(description = SCOPE, example = "null", nullable = true) @Nullable
        CatalogScope scope) {

    static final String PATH =
            "A folder or file on the server, under a project root. A relative path starts at the root.";
    static final String CONNECTION =
            "In place of a projectPath: a name from `GET /connections`, whose catalog is read.";
    static final String SCOPE = "What to take in of the connection's catalog.";

    /** Refuses a JSON body that names no estate, or two. */
    public void requireOneSource() {
        if (connection == null && scope != null) {
            throw ApiException.badField(
                    "invalid-option", "scope", "scope limits the catalog of a connection. Give a connection with it.");
        }
        if (connection != null && projectPath != null) {
            throw ApiException.badField(
                    "invalid-option", "connection", "Both projectPath and connection are given. Give one.");
        }
        if (connection == null && (projectPath == null || projectPath.isBlank())) {
            throw ApiException.badField(
                    "missing-input",
                    "projectPath",
                    "Give a projectPath or a connection, or upload the files as multipart/form-data.");
        }
    }
}
