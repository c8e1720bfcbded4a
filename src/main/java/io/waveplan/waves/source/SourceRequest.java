package io.waveplan.waves.source;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.intake.catalog.CatalogScope;
import io.waveplan.platform.http.ApiException;
import io.waveplan.platform.http.CommonProblem;
import org.jspecify.annotations.Nullable;

/** The fields with which a request's JSON names an {@link EstateSource}. */
@Schema(description = "Where an estate is read from. Give one of `projectPath`, `connection` and `estateOf`.")
public record SourceRequest(
        @Schema(
                description =
                        "A folder or file on the server, under a project root. A relative path starts at the root.",
                example = "examples/retail")
        @Nullable
        String projectPath,

        @Schema(
                description = "In place of a projectPath: a name from `GET /connections`, whose catalog is read.",
                example = "null",
                nullable = true)
        @Nullable
        String connection,

        @Schema(
                description = "What to take in of the connection's catalog. For a project, by default its scope.",
                example = "null",
                nullable = true)
        @Nullable
        CatalogScope scope,

        @Schema(
                description =
                        "In place of a projectPath: the id of an earlier run of `POST /waves`, whose estate is taken.",
                example = "null",
                nullable = true)
        @Nullable
        String estateOf) {

    public static final SourceRequest NONE = new SourceRequest(null, null, null, null);

    public static SourceRequest ofRun(String runId) {
        return new SourceRequest(null, null, null, runId);
    }

    /** Refuses fields that name no estate, or two. */
    public EstateSource toSource() {
        if (estateOf != null) {
            if (namesPathOrConnection()) {
                throw ApiException.invalidOption(
                        "estateOf", "Two estates are given. Give one of projectPath, connection and estateOf.");
            }
            return new EstateSource.EarlierRun(estateOf);
        }
        if (connection != null) {
            if (projectPath != null) {
                throw ApiException.invalidOption("connection", "Both projectPath and connection are given. Give one.");
            }
            return new EstateSource.LiveConnection(connection, scope);
        }
        if (scope != null) {
            throw ApiException.invalidOption(
                    "scope", "scope limits the catalog of a connection. Give a connection with it.");
        }
        if (projectPath == null || projectPath.isBlank()) {
            throw ApiException.ofField(
                    CommonProblem.MISSING_INPUT,
                    "projectPath",
                    "Give a projectPath or a connection, or upload the files as multipart/form-data.");
        }
        return new EstateSource.ServerPath(projectPath);
    }

    public boolean namesPathOrConnection() {
        return projectPath != null || connection != null || scope != null;
    }
}
