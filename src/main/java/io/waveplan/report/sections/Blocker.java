package io.waveplan.report.sections;

import static java.util.Objects.requireNonNull;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.estate.Exclusion;
import io.waveplan.estate.Unit;
import io.waveplan.graph.Digraph;
import io.waveplan.report.analysis.PlanMetrics;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

@Schema(description = "Something that planned objects need, and that no wave deploys.")
public record Blocker(
        @Schema(description = "Its id.", example = OpenApiExamples.OTHER_UNIT_ID)
        String id,

        @Schema(description = "Its name.", example = "Legacy.dbo.FxRate")
        String name,

        @Schema(description = "`missing`, `outOfScope` or `excluded`.", example = "missing")
        Exclusion reason,

        @Schema(description = "The planned objects that need it, directly or not.", example = "31")
        int holdsUp,

        @Schema(description = "Those that need it directly.", example = "2")
        int directUsers,

        @Schema(description = "The first wave that needs it.", example = "3")
        int firstWave) {

    /** The blockers, those that hold up most first. */
    static List<Blocker> of(PlanMetrics metrics) {
        PlanMetrics.BlockingUnits blocking = metrics.blocking();
        Digraph dependents = blocking.neededBy().reversed();
        return IntStream.range(0, blocking.units().length)
                .mapToObj(index -> {
                    Unit unit = metrics.graph().estate().unit(blocking.units()[index]);
                    int node = metrics.graph().size() + index;
                    int firstWave = dependents
                            .targets(node)
                            .map(metrics.plan()::waveOf)
                            .min()
                            .orElseThrow();
                    return new Blocker(
                            unit.id(),
                            unit.name().qualified(),
                            requireNonNull(unit.exclusion()),
                            metrics.dependents()[node],
                            dependents.degree(node),
                            firstWave + 1);
                })
                .sorted(Comparator.comparingInt(Blocker::holdsUp).reversed().thenComparingInt(Blocker::firstWave))
                .toList();
    }
}
