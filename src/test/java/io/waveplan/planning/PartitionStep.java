package io.waveplan.planning;

import io.waveplan.graph.ObjectGraph;
import java.util.List;

/** Lets the benchmark run the step that dagP does too: from a graph with no loop to its waves. */
public final class PartitionStep {
    private PartitionStep() {}

    public static Runnable of(ObjectGraph graph, PlanOptions options) {
        Grouping grouping = Grouping.of(graph, options, Priority.of(graph, List.of()), new Phases(graph));
        Dag blocks = Blocks.of(graph, grouping).dag();
        return () -> new Partitioner(grouping.stages(), Cancellation.byCurrentThread()).partition(blocks);
    }
}
