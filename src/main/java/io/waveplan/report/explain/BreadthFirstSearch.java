package io.waveplan.report.explain;

import io.waveplan.graph.Digraph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.stream.IntStream;

/**
 * A breadth-first search. JGraphT's boxes every node, and would take most of what an explanation may cost.
 *
 * @param queue the start, then the others as they were found
 */
record BreadthFirstSearch(IntList queue, int[] distance, int[] previous) {
    static BreadthFirstSearch from(int start, Digraph graph) {
        BreadthFirstSearch search =
                new BreadthFirstSearch(IntArrayList.of(start), new int[graph.nodeCount()], new int[graph.nodeCount()]);
        for (int next = 0; next < search.queue.size(); next++) {
            int node = search.queue.getInt(next);
            for (int edge = graph.firstEdge(node); edge < graph.endEdge(node); edge++) {
                int target = graph.target(edge);
                if (search.distance[target] == 0 && target != start) {
                    search.distance[target] = search.distance[node] + 1;
                    search.previous[target] = node;
                    search.queue.add(target);
                }
            }
        }
        return search;
    }

    /** The nodes other than the start, the nearest first. */
    IntList found() {
        return queue.subList(1, queue.size());
    }

    /** The way from the start to a node that was found. */
    IntList pathTo(int node) {
        return IntList.of(IntArrays.reverse(IntStream.iterate(node, step -> previous[step])
                .limit(distance[node] + 1L)
                .toArray()));
    }
}
