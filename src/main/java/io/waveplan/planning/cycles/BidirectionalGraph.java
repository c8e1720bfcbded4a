package io.waveplan.planning.cycles;

import io.waveplan.graph.Digraph;
import io.waveplan.graph.EdgeDirection;
import java.util.stream.IntStream;

/** A graph whose edges keep their numbers when they are followed backwards. */
final class BidirectionalGraph {
    private final Digraph graph;
    private final int[] sources;
    private final Digraph edgesInto;

    BidirectionalGraph(Digraph graph, int[] sources) {
        this.graph = graph;
        this.sources = sources;
        this.edgesInto = Digraph.grouping(
                IntStream.range(0, sources.length).map(graph::target).toArray(), graph.nodeCount());
    }

    int nodeCount() {
        return graph.nodeCount();
    }

    int edgeCount() {
        return graph.edgeCount();
    }

    /** The node that has the need. */
    int user(int edge) {
        return sources[edge];
    }

    int needed(int edge) {
        return graph.target(edge);
    }

    /** How many edges lead from the node to that side. */
    int degree(int node, EdgeDirection side) {
        return (side == EdgeDirection.NEEDS ? graph : edgesInto).degree(node);
    }

    int edge(int node, EdgeDirection side, int index) {
        return side == EdgeDirection.NEEDS
                ? graph.firstEdge(node) + index
                : edgesInto.target(edgesInto.firstEdge(node) + index);
    }

    int farEnd(int edge, EdgeDirection side) {
        return side == EdgeDirection.NEEDS ? needed(edge) : user(edge);
    }
}
