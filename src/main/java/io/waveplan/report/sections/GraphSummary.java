package io.waveplan.report.sections;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.graph.Digraph;
import io.waveplan.graph.ObjectGraph;
import io.waveplan.graph.StronglyConnectedComponents;
import io.waveplan.report.analysis.PlanMetrics;
import java.util.stream.IntStream;

@Schema(description = "The graph of the planned objects. Excluded units and implied needs count in no figure.")
public record GraphSummary(
        @Schema(description = "Planned objects.", example = "300")
        int nodes,

        @Schema(description = "Distinct dependencies among them.", example = "642")
        int edges,

        @Schema(description = "Edges over nodes.", example = "2.14")
        double averageDependenciesPerNode,

        Connectivity connectivity,
        Degrees statistics) {

    @Schema(description = "How the graph hangs together.")
    public record Connectivity(
            @Schema(description = "Groups with no dependency between them.", example = "12")
            int weaklyConnectedCodeUnits,

            @Schema(description = "Cycles, plus the objects in none.", example = "298")
            int stronglyConnectedCodeUnits,

            @Schema(description = "Cycles.", example = "2") int cyclicDependenciesCount) {}

    @Schema(description = "Counts of direct dependencies.")
    public record Degrees(
            @Schema(description = "Roots: objects that need nothing.", example = "61")
            int codeUnitsWithoutDependencies,

            @Schema(description = "Leaves: objects that nothing needs.", example = "88")
            int codeUnitsWithoutDependents,

            @Schema(description = "The most that one object needs.", example = "9")
            int maxDependenciesPerCodeUnit,

            @Schema(description = "The most that need one object.", example = "47")
            int maxDependentsPerCodeUnit) {}

    static GraphSummary of(ObjectGraph graph) {
        Digraph needs = graph.needs();
        Digraph dependents = graph.dependents();
        StronglyConnectedComponents components = graph.components();
        int cycles = (int) components.cycles().count();
        return new GraphSummary(
                graph.size(),
                needs.edgeCount(),
                PlanMetrics.ratio(needs.edgeCount(), graph.size(), 2),
                new Connectivity(StronglyConnectedComponents.countWeaklyConnected(needs), components.count(), cycles),
                new Degrees(withoutEdges(needs), withoutEdges(dependents), maxDegree(needs), maxDegree(dependents)));
    }

    private static int withoutEdges(Digraph graph) {
        return (int) degrees(graph).filter(degree -> degree == 0).count();
    }

    private static int maxDegree(Digraph graph) {
        return degrees(graph).max().orElse(0);
    }

    private static IntStream degrees(Digraph graph) {
        return IntStream.range(0, graph.nodeCount()).map(graph::degree);
    }
}
