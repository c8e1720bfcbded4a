package io.waveplan.projects.view;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.graph.Digraph;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.waves.DraftEdits;
import java.util.BitSet;
import java.util.List;

@Schema(name = "Impact", description = "What an edit does to the objects. The figures are those of the moved ones.")
public record ImpactView(
        @JsonUnwrapped SizeView size,

        @Schema(description = "The objects that change their wave." + TruncatedLists.LIMIT_NOTE)
        List<ObjectInWave> moved,

        @Schema(description = "How many of them were not asked for, but mend the order.")
        int cascadedCount,

        @Schema(description = "Those." + TruncatedLists.LIMIT_NOTE)
        List<ObjectInWave> cascaded,

        @Schema(description = "How many other objects the moved ones need directly.")
        int needs,

        @Schema(description = "How many other objects need the moved ones directly.")
        int neededBy,

        @Schema(description = "How many needs of and for the objects are out of order afterwards.")
        int breakCount,

        @Schema(description = "Those." + TruncatedLists.LIMIT_NOTE)
        List<OrderBreakView> breaks,

        @Schema(description = "That a wave now stands before a helper of the converter's, if one does.")
        List<String> warnings) {

    public static ImpactView of(Project project, DraftEdits.EditImpact impact) {
        BitSet moved = impact.moved();
        boolean movesHelper =
                moved.stream().anyMatch(unit -> project.catalog().unit(unit).helper());
        return new ImpactView(
                SizeView.of(project.catalog(), moved.stream()),
                TruncatedLists.objects(project, moved.stream()),
                impact.cascaded().cardinality(),
                TruncatedLists.objects(project, impact.cascaded().stream()),
                neighbours(project.catalog().needs(), moved),
                neighbours(project.catalog().users(), moved),
                impact.breaks().size(),
                TruncatedLists.breaks(project, impact.breaks()),
                project.waves().values().stream()
                        .filter(wave -> movesHelper || wave.number() == impact.wave())
                        .flatMap(wave -> project.order().helperWarningOf(wave).stream())
                        .limit(1)
                        .toList());
    }

    private static int neighbours(Digraph graph, BitSet units) {
        BitSet found = new BitSet();
        units.stream().flatMap(graph::targets).forEach(found::set);
        found.andNot(units);
        return found.cardinality();
    }
}
