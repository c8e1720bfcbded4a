package io.waveplan.planning;

import io.waveplan.graph.ObjectGraph;

/** Lets the benchmark run the step that dagP does too: from a graph with no loop to its waves. */
public final class PartitionStep {
    private PartitionStep() {}

    public static Runnable of(ObjectGraph graph, PlanOptions options) {
        Brief brief = new Brief(graph.estate(), options, Steering.NONE);
        Blocks blocks = Blocks.of(brief);
        return () -> new Partitioner(brief.grouping().stages(), Cancellation.byCurrentThread())
                .partition(blocks.dag(), blocks.weights());
    }
}
