package io.waveplan.projects;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.v3.oas.annotations.media.Schema;
import io.swagger.v3.oas.annotations.media.SchemaProperty;
import io.waveplan.planning.options.GivenOptions;
import io.waveplan.planning.options.Ordering;
import io.waveplan.planning.options.RequestDeserializer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.annotation.JsonDeserialize;

@Schema(
        description =
                "How to plan the objects that nobody has settled. The ordering is `level` unless another is given.")
@SchemaProperty(
        name = "ordering",
        schema =
                @Schema(
                        description = "As for `POST /waves`, but `level` by default.",
                        implementation = Ordering.class,
                        example = "level"))
@JsonDeserialize(using = RequestDeserializer.class)
public record GenerateRequest(
        @JsonUnwrapped GivenOptions options,

        @Schema(description = "Needed if there are drafts, which are replaced.", example = "false") @Nullable
        Boolean confirm) {
    public static final GenerateRequest DEFAULT = new GenerateRequest(GivenOptions.NONE, null);
}
