package io.waveplan.planning;

import io.waveplan.graph.Digraph;
import java.util.stream.IntStream;

/** A division of nodes into numbered groups, such as clusters or waves. */
record Assignment(int[] groupOf, int groupCount) {

    static Assignment identity(int nodeCount) {
        return new Assignment(IntStream.range(0, nodeCount).toArray(), nodeCount);
    }

    /** The assignment that results when this one's groups are assigned in turn. */
    Assignment then(Assignment next) {
        int[] composed = new int[groupOf.length];
        for (int node = 0; node < composed.length; node++) {
            composed[node] = next.groupOf[groupOf[node]];
        }
        return new Assignment(composed, next.groupCount);
    }

    /** A graph from each group to its nodes, in ascending order. */
    Digraph members() {
        return Digraph.grouping(groupOf, groupCount);
    }
}
