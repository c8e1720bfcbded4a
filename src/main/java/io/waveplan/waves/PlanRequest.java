package io.waveplan.waves;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.intake.catalog.CatalogScope;
import io.waveplan.planning.options.GivenOptions;
import io.waveplan.planning.options.RequestDeserializer;
import io.waveplan.waves.source.SourceRequest;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.annotation.JsonDeserialize;

@Schema(description = "Where the estate is, and how to plan it.")
@JsonDeserialize(using = RequestDeserializer.class)
public record PlanRequest(
        @JsonUnwrapped SourceRequest source,

        @Schema(description = BASED_ON, example = "null", nullable = true) @Nullable
        String basedOn,

        @JsonUnwrapped GivenOptions options,

        @Schema(description = WORKSPACE, example = "null", nullable = true) @Nullable
        String workspace) {

    public static final String WORKSPACE =
            "The workspace that sees the run. By default the earlier run's, your only one, or else `default`.";
    public static final String BASED_ON = "The id of an earlier run, whose plan is repaired instead of starting again."
            + " Its options hold unless given, and its estate unless another is.";

    /** Whether it can do without files. */
    public boolean namesEstate() {
        return source.projectPath() != null
                || source.connection() != null
                || source.estateOf() != null
                || basedOn != null;
    }

    /** What it says besides its options. Stored idempotency keys have a hash of this text, so it must not change. */
    String sourceText() {
        String text = source.connection() == null
                ? String.valueOf(source.projectPath())
                : "\0" + source.connection() + "\0"
                        + requireNonNullElse(source.scope(), CatalogScope.DEFAULT)
                                .toJson();
        return basedOn == null && source.estateOf() == null ? text : text + "\0" + basedOn + "\0" + source.estateOf();
    }
}
