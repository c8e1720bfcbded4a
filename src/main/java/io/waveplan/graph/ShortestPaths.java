package io.waveplan.graph;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Comparator;
import java.util.stream.IntStream;

/**
 * The shortest paths from one node, by breadth-first search in O(n + m). Ties go by edge order. JGraphT's search would
 * need a boxed copy of the graph; the tests hold this class against it.
 */
public final class ShortestPaths {
    private static final int UNREACHED = Integer.MAX_VALUE;

    private final int[] distances;
    private final int[] predecessors;
    private final IntArrayList queue = new IntArrayList();

    public ShortestPaths(Digraph graph, int start) {
        distances = FlatArrays.filled(graph.nodeCount(), UNREACHED);
        predecessors = new int[graph.nodeCount()];
        distances[start] = 0;
        queue.add(start);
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

    /** The nodes other than the start that a path leads to, the nearest first. */
    public IntList reached() {
        return queue.subList(1, queue.size());
    }

    public int distanceTo(int node) {
        return distances[node];
    }

    /** The node before the given one on its path. */
    public int predecessorOf(int node) {
        return predecessors[node];
    }

    /** Of equally near nodes, it takes the first. */
    public int[] pathToNearest(IntStream ends) {
        return pathTo(
                ends.boxed().min(Comparator.comparingInt(this::distanceTo)).orElseThrow());
    }

    /** The nodes from the start to the given one; none if no path leads there. */
    public int[] pathTo(int end) {
        int[] path = new int[distances[end] == UNREACHED ? 0 : distances[end] + 1];
        for (int at = path.length - 1, node = end; at >= 0; at--, node = predecessors[node]) {
            path[at] = node;
        }
        return path;
    }
}
