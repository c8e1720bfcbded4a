package io.waveplan.planning.cycles;

import io.waveplan.graph.ObjectGraph;
import io.waveplan.graph.StronglyConnectedComponents;
import io.waveplan.planning.problem.EffectivePhases;
import io.waveplan.planning.problem.PrerequisiteKind;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.stream.IntStream;

/** One order of all objects, for waves that people put together: any part of it can be deployed as it stands. */
public final class DeploymentOrder {
    private DeploymentOrder() {}

    /** Containers and helpers, then phase by phase. A cycle's members stand together. O(n log n + m). */
    public static int[] of(ObjectGraph graph) {
        StronglyConnectedComponents components = graph.components();
        PrerequisiteKind[] kinds = PrerequisiteKind.of(graph);
        EffectivePhases phases = new EffectivePhases(graph);
        int[] sorted = IntStream.range(0, components.count()).toArray();
        // No component has an earlier kind or phase than its needs, and the components' own order settles ties.
        IntArrays.stableSort(
                sorted,
                (left, right) -> kinds[left] != kinds[right]
                        ? kinds[left].compareTo(kinds[right])
                        : phases.of(components.firstMember(left)).compareTo(phases.of(components.firstMember(right))));
        IntArrayList order = new IntArrayList(graph.size());
        for (int component : sorted) {
            if (components.size(component) == 1) {
                order.add(components.firstMember(component));
            } else {
                order.addElements(order.size(), CycleOrder.of(graph, component, null));
            }
        }
        return order.toIntArray();
    }
}
