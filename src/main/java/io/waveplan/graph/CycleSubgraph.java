package io.waveplan.graph;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * One strongly connected component, as a graph of its own.
 *
 * @param objects its members in ascending order; node i of {@code needs} is {@code objects[i]}
 */
public record CycleSubgraph(int[] objects, Digraph needs) {
    /** Each search for a loop costs O(m). */
    private static final int SEARCHES = 32;

    public static CycleSubgraph of(ObjectGraph graph, int component) {
        int[] objects = graph.components().members().targets(component).toArray();
        Digraph all = graph.needs();
        Digraph.Builder inner = new Digraph.Builder(objects.length);
        for (int node = 0; node < objects.length; node++) {
            for (int edge = all.firstEdge(objects[node]); edge < all.endEdge(objects[node]); edge++) {
                if (graph.components().componentOf(all.target(edge)) == component) {
                    inner.add(node, Arrays.binarySearch(objects, all.target(edge)));
                }
            }
        }
        return new CycleSubgraph(objects, inner.build());
    }

    /**
     * A shortest loop, as objects that each need the next, and the last the first. Every loop passes through a
     * deferred need, so one breadth-first search from each object that is needed too early finds it. Where there are
     * more than {@value #SEARCHES} of those, the loop is the shortest through the first of them.
     *
     * @param neededEarly the objects at which deferred needs end
     */
    public int[] shortestLoop(IntStream neededEarly) {
        Digraph dependents = needs.reversed();
        int[] shortest = {};
        for (int object : neededEarly.distinct().limit(SEARCHES).toArray()) {
            int start = Arrays.binarySearch(objects, object);
            int[] loop = new ShortestPaths(needs, start).pathToNearest(dependents.targets(start));
            if (shortest.length == 0 || loop.length < shortest.length) {
                shortest = loop;
            }
            if (shortest.length == 2) {
                break;
            }
        }
        return Arrays.stream(shortest).map(node -> objects[node]).toArray();
    }
}
