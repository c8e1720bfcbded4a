package io.waveplan.planning.partition;

import io.waveplan.graph.Digraph;
import io.waveplan.graph.FlatArrays;

/** A division of nodes into numbered groups, such as clusters or waves. */
record NodeAssignment(int[] groupOf, int groupCount) {

    /** All nodes in one group. */
    static NodeAssignment together(int nodeCount) {
        return new NodeAssignment(new int[nodeCount], 1);
    }

    /** The assignment that results when this one's groups are assigned in turn. */
    NodeAssignment then(NodeAssignment next) {
        int[] composed = new int[groupOf.length];
        for (int node = 0; node < composed.length; node++) {
            composed[node] = next.groupOf[groupOf[node]];
        }
        return new NodeAssignment(composed, next.groupCount);
    }

    /** The same assignment for clusters, each of which must lie within one group. */
    NodeAssignment ofClusters(NodeAssignment clusters) {
        int[] groupOfCluster = new int[clusters.groupCount];
        for (int node = 0; node < groupOf.length; node++) {
            groupOfCluster[clusters.groupOf[node]] = groupOf[node];
        }
        return new NodeAssignment(groupOfCluster, groupCount);
    }

    /** Each node as a group of its own, numbered by this assignment's groups and within them in order. */
    NodeAssignment positions() {
        return new NodeAssignment(FlatArrays.inverse(members().targets()), groupOf.length);
    }

    /** A graph from each group to its nodes, in ascending order. */
    Digraph members() {
        return Digraph.grouping(groupOf, groupCount);
    }
}
