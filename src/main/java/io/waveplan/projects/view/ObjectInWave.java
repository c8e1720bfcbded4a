package io.waveplan.projects.view;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.Wave;
import org.jspecify.annotations.Nullable;

@Schema(description = "An object, in short.")
public record ObjectInWave(
        @Schema(description = "Its id.") String id,

        @Schema(description = "Its full name.", example = "DW.sales.Customer")
        String name,

        @Schema(description = "The number of its wave; null if it is in none.", nullable = true) @Nullable
        Integer wave) {

    public static ObjectInWave of(Project project, int unit) {
        return new ObjectInWave(
                project.catalog().id(unit), project.catalog().name(unit), numberOf(project.waveOf(unit)));
    }

    static @Nullable Integer numberOf(int wave) {
        return wave == Wave.NONE ? null : wave;
    }
}
