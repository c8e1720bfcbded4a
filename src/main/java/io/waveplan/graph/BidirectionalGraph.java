package io.waveplan.graph;

/** A graph whose edges keep their numbers when they are followed backwards. */
public final class BidirectionalGraph {
    private final Digraph graph;
    private final int[] sources;
    private final Digraph edgesInto;

    public BidirectionalGraph(Digraph graph) {
        this.graph = graph;
        this.sources = graph.sources();
        this.edgesInto = Digraph.grouping(graph.targets(), graph.nodeCount());
    }

    public int nodeCount() {
        return graph.nodeCount();
    }

    public int edgeCount() {
        return graph.edgeCount();
    }

    /** The node that has the need. */
    public int dependent(int edge) {
        return sources[edge];
    }

    public int needed(int edge) {
        return graph.target(edge);
    }

    /** How many edges lead from the node in that direction. */
    public int degree(int node, EdgeDirection direction) {
        return (direction == EdgeDirection.NEEDS ? graph : edgesInto).degree(node);
    }

    public int edge(int node, EdgeDirection direction, int index) {
        return direction == EdgeDirection.NEEDS
                ? graph.firstEdge(node) + index
                : edgesInto.target(edgesInto.firstEdge(node) + index);
    }

    public int farEnd(int edge, EdgeDirection direction) {
        return direction == EdgeDirection.NEEDS ? needed(edge) : dependent(edge);
    }
}
