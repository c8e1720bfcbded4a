package io.waveplan.waves;

import static java.util.Objects.requireNonNullElse;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.connections.CatalogScope;
import io.waveplan.planning.Ordering;
import io.waveplan.planning.PlanOptions;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Schema(description = "Where the estate is, and how to plan it.")
record PlanRequest(
        @Schema(description = SourceRequest.PATH, example = "examples/retail") @Nullable
        String projectPath,

        @Schema(description = SourceRequest.CONNECTION, example = "null", nullable = true) @Nullable
        String connection,

        @Schema(description = SourceRequest.SCOPE, example = "null", nullable = true) @Nullable
        CatalogScope scope,

        @Schema(description = MIN_SIZE, example = "40", minimum = "1") @Nullable
        Integer minSize,

        @Schema(description = MAX_SIZE, example = "80", minimum = "1") @Nullable
        Integer maxSize,

        @Schema(description = PRIORITIZE, example = "[]") @Nullable
        List<String> prioritize,

        @Schema(description = ORDERING, implementation = Ordering.class, example = "category") @Nullable
        String ordering,

        @Schema(description = WORKSPACE, example = "null", nullable = true) @Nullable
        String workspace) {

    static final String WORKSPACE = "The workspace that sees the run. By default your only one, or else `default`.";
    static final String MIN_SIZE =
            "As few waves as possible are smaller. By default 40, or half of a maxSize below that.";
    static final String MAX_SIZE =
            "Only a single cycle makes a larger wave. By default 80, or twice a minSize above that.";
    static final String PRIORITIZE =
            "Name patterns, with `*` and `?`. The matches, and all that they need, come first.";
    static final String ORDERING = "`category` (the default): tables, views, functions, procedures, then ETL."
            + " `dependency`: types mixed. `level`: one dependency level at a time.";

    /** Refuses a JSON body that names no estate, or two. */
    void requireOneSource() {
        new SourceRequest(projectPath, connection, scope).requireOneSource();
    }

    boolean namesSource() {
        return projectPath != null || connection != null || scope != null;
    }

    CatalogScope scopeOrDefault() {
        return requireNonNullElse(scope, CatalogScope.DEFAULT);
    }

    /** What it says of its source, for telling a repeated request from another. */
    String sourceText() {
        return connection == null
                ? String.valueOf(projectPath)
                : "\0" + connection + "\0" + scopeOrDefault().toJson();
    }

    PlanOptions options() {
        return PlanOptions.of(
                minSize,
                maxSize,
                requireNonNullElse(prioritize, List.of()),
                ordering == null ? null : Ordering.parse(ordering));
    }
}
