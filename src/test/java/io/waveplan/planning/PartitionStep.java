package io.waveplan.planning;

import io.waveplan.graph.ObjectGraph;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.partition.Condensation;
import io.waveplan.planning.partition.MultilevelPartitioner;
import io.waveplan.planning.problem.PlanningProblem;

/** Lets the benchmark run the step that dagP does too: from a graph with no loop to its waves. */
public final class PartitionStep {
    private PartitionStep() {}

    public static Runnable of(ObjectGraph graph, PlanOptions options) {
        PlanningProblem problem = PlanningProblem.of(graph.estate(), options, PlanOptions.DEFAULT);
        Condensation condensation = Condensation.of(problem);
        return () -> new MultilevelPartitioner(problem.stages()).partition(condensation.dag(), condensation.weights());
    }
}
