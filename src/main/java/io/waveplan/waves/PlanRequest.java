package io.waveplan.waves;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.intake.catalog.CatalogScope;
import io.waveplan.planning.options.GivenOptions;
import io.waveplan.planning.options.RequestDeserializer;
import io.waveplan.platform.http.ApiException;
import io.waveplan.waves.source.SourceRequest;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.annotation.JsonDeserialize;

@Schema(description = "Where the estate is, and how to plan it.")
@JsonDeserialize(using = RequestDeserializer.class)
public record PlanRequest(
        @Schema(description = SourceRequest.PATH, example = "examples/retail") @Nullable
        String projectPath,

        @Schema(description = SourceRequest.CONNECTION, example = "null", nullable = true) @Nullable
        String connection,

        @Schema(description = SourceRequest.SCOPE, example = "null", nullable = true) @Nullable
        CatalogScope scope,

        @Schema(
                description = "In place of a projectPath: the id of an earlier run, whose estate is planned again.",
                example = "null",
                nullable = true)
        @Nullable
        String estateOf,

        @Schema(description = BASED_ON, example = "null", nullable = true) @Nullable
        String basedOn,

        @JsonUnwrapped GivenOptions options,

        @Schema(description = WORKSPACE, example = "null", nullable = true) @Nullable
        String workspace) {

    static final String WORKSPACE =
            "The workspace that sees the run. By default the earlier run's, your only one, or else `default`.";
    static final String BASED_ON = "The id of an earlier run, whose plan is repaired instead of starting again."
            + " Its options hold unless given, and its estate unless another is.";

    /** Refuses a request that names no estate, or two. */
    void requireOneSource(boolean hasFiles) {
        boolean elsewhere = projectPath != null || connection != null || scope != null;
        if ((hasFiles && (elsewhere || estateOf != null)) || (elsewhere && estateOf != null)) {
            throw ApiException.badField(
                    "invalid-option",
                    hasFiles ? "options" : "estateOf",
                    "Two estates are given. Give one of files, projectPath, connection and estateOf.");
        }
        if (elsewhere || !(hasFiles || namesEarlierRun())) {
            new SourceRequest(projectPath, connection, scope).requireOneSource();
        }
    }

    boolean namesSource() {
        return projectPath != null || connection != null || namesEarlierRun();
    }

    private boolean namesEarlierRun() {
        return basedOn != null || estateOf != null;
    }

    CatalogScope scopeOrDefault() {
        return requireNonNullElse(scope, CatalogScope.DEFAULT);
    }

    /** What it says besides its options, for telling a repeated request from another. */
    String sourceText() {
        String source = connection == null
                ? String.valueOf(projectPath)
                : "\0" + connection + "\0" + scopeOrDefault().toJson();
        return basedOn == null && estateOf == null ? source : source + "\0" + basedOn + "\0" + estateOf;
    }
}
