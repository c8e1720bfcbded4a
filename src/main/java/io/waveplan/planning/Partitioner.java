package io.waveplan.planning;

import io.waveplan.graph.Digraph;
import java.util.List;

final class Partitioner {
    private Partitioner() {}

    static Digraph partition(Dag dag, List<Stage> stages) {
        return Cutter.cut(dag, stages, new Assignment(new int[dag.nodeCount()], 1))
                .members();
    }
}
