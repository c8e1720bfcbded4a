package io.waveplan.graph;

import it.unimi.dsi.fastutil.ints.IntArrayList;

/**
 * The shortest paths from one node, by breadth-first search in O(n + m). Ties go by edge order. JGraphT's search would
 * need a boxed copy of the graph; the tests hold this class against it.
 */
final class ShortestPaths {
    private static final int UNREACHED = Integer.MAX_VALUE;

    private final int[] distances;
    private final int[] predecessors;

    ShortestPaths(Digraph graph, int start) {
        distances = FlatArrays.filled(graph.nodeCount(), UNREACHED);
        predecessors = new int[graph.nodeCount()];
        distances[start] = 0;
        IntArrayList queue = IntArrayList.of(start);
        for (int next = 0; next < queue.size(); next++) {
            int node = queue.getInt(next);
            for (int edge = graph.firstEdge(node); edge < graph.endEdge(node); edge++) {
                int target = graph.target(edge);
                if (distances[target] == UNREACHED) {
                    distances[target] = distances[node] + 1;
                    predecessors[target] = node;
                    queue.add(target);
                }
            }
        }
    }

    int distanceTo(int node) {
        return distances[node];
    }

    /** The nodes from the start to the given one; none if no path leads there. */
    int[] pathTo(int end) {
        int[] path = new int[distances[end] == UNREACHED ? 0 : distances[end] + 1];
        for (int at = path.length - 1, node = end; at >= 0; at--, node = predecessors[node]) {
            path[at] = node;
        }
        return path;
    }
}
