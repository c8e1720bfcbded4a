package io.waveplan.waves.source;

import io.waveplan.intake.catalog.CatalogScope;
import io.waveplan.platform.http.ApiException;
import org.jspecify.annotations.Nullable;

/** Where an estate is: at a path on the server, or behind a connection. */
public record SourceRequest(
        @Nullable String projectPath,
        @Nullable String connection,
        @Nullable CatalogScope scope) {
    public static final String PATH =
            "A folder or file on the server, under a project root. A relative path starts at the root.";
    public static final String CONNECTION =
            "In place of a projectPath: a name from `GET /connections`, whose catalog is read.";
    public static final String SCOPE = "What to take in of the connection's catalog.";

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
