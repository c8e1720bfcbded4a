package io.waveplan.projects.view;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.projects.model.Project;
import java.util.BitSet;
import java.util.List;

@Schema(name = "Debt", description = "A skipped object, and what it holds up.")
public record DebtView(
        @JsonUnwrapped ObjectView object,

        @Schema(description = "How many objects can't be deployed without it.")
        int holdsUpCount,

        @Schema(description = "Those." + TruncatedLists.LIMIT_NOTE)
        List<ObjectInWave> holdsUp) {

    public static DebtView of(Project project, ObjectView skipped) {
        BitSet own = new BitSet();
        own.set(project.catalog().find(skipped.id()));
        BitSet held = project.status().heldUpBy(own);
        return new DebtView(skipped, held.cardinality(), TruncatedLists.objects(project, held.stream()));
    }
}
