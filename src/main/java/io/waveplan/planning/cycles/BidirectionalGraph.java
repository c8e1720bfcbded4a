package io.waveplan.planning.cycles;

import io.waveplan.graph.Digraph;
import io.waveplan.graph.EdgeDirection;

/** A graph whose edges keep their numbers when they are followed backwards. */
final class BidirectionalGraph {
    private final Digraph graph;
    private final int[] sources;
    private final Digraph edgesInto;

    BidirectionalGraph(Digraph graph) {
        this.graph = graph;
        this.sources = graph.sources();
        this.edgesInto = Digraph.grouping(graph.targets(), graph.nodeCount());
    }

    int nodeCount() {
        return graph.nodeCount();
    }

    int edgeCount() {
        return graph.edgeCount();
    }

    /** The node that has the need. */
    int dependent(int edge) {
        return sources[edge];
    }

    int needed(int edge) {
        return graph.target(edge);
    }

    /** How many edges lead from the node in that direction. */
    int degree(int node, EdgeDirection direction) {
        return (direction == EdgeDirection.NEEDS ? graph : edgesInto).degree(node);
    }

    int edge(int node, EdgeDirection direction, int index) {
        return direction == EdgeDirection.NEEDS
                ? graph.firstEdge(node) + index
                : edgesInto.target(edgesInto.firstEdge(node) + index);
    }

    int farEnd(int edge, EdgeDirection direction) {
        return direction == EdgeDirection.NEEDS ? needed(edge) : dependent(edge);
    }
}
