package io.waveplan.graph;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The strongly connected components of a graph, numbered so that each comes after all that it has an edge to.
 *
 * <p>Tarjan (1972) with explicit stacks, O(n + m). Ties go by node number and edge order. JGraphT's inspectors box
 * every node, and are 20 times slower at 35,000 objects; the tests hold this class against them.
 */
public final class StronglyConnectedComponents {
    private final int[] componentOf;
    private final Digraph members;

    private StronglyConnectedComponents(int[] componentOf, int count) {
        this.componentOf = componentOf;
        this.members = Digraph.grouping(componentOf, count);
    }

    public static StronglyConnectedComponents of(Digraph graph) {
        int nodeCount = graph.nodeCount();
        int[] componentOf = FlatArrays.filled(nodeCount, -1);
        int[] discovered = new int[nodeCount];
        int[] low = new int[nodeCount];
        int[] nextEdge = new int[nodeCount];
        Arrays.setAll(nextEdge, graph::firstEdge);
        IntArrayList path = new IntArrayList();
        IntArrayList unassigned = new IntArrayList();
        int clock = 0;
        int count = 0;
        for (int root = 0; root < nodeCount; root++) {
            if (discovered[root] == 0) {
                path.push(root);
            }
            while (!path.isEmpty()) {
                int node = path.topInt();
                if (discovered[node] == 0) {
                    low[node] = discovered[node] = ++clock;
                    unassigned.push(node);
                }
                if (nextEdge[node] < graph.endEdge(node)) {
                    int target = graph.target(nextEdge[node]);
                    if (discovered[target] == 0) {
                        path.push(target);
                    } else {
                        low[node] = componentOf[target] < 0 ? Math.min(low[node], low[target]) : low[node];
                        nextEdge[node]++;
                    }
                    continue;
                }
                path.popInt();
                if (low[node] == discovered[node]) {
                    while (componentOf[node] < 0) {
                        componentOf[unassigned.popInt()] = count;
                    }
                    count++;
                }
            }
        }
        return new StronglyConnectedComponents(componentOf, count);
    }

    /**
     * How many components the graph has when direction is ignored. Union-find with path halving (Tarjan and van
     * Leeuwen, 1984): O(m log n).
     */
    public static int countWeaklyConnected(Digraph graph) {
        int[] parents = IntStream.range(0, graph.nodeCount()).toArray();
        int count = graph.nodeCount();
        for (int node = 0; node < graph.nodeCount(); node++) {
            for (int edge = graph.firstEdge(node); edge < graph.endEdge(node); edge++) {
                int root = findRoot(parents, node);
                int other = findRoot(parents, graph.target(edge));
                if (root != other) {
                    parents[Math.max(root, other)] = Math.min(root, other);
                    count--;
                }
            }
        }
        return count;
    }

    public int count() {
        return members.nodeCount();
    }

    public int componentOf(int node) {
        return componentOf[node];
    }

    public int size(int component) {
        return members.degree(component);
    }

    /** A graph from each component to its nodes, in ascending order. */
    public Digraph members() {
        return members;
    }

    public int firstMember(int component) {
        return members.target(members.firstEdge(component));
    }

    /** The components that have more than one node. */
    public IntStream cycles() {
        return IntStream.range(0, count()).filter(component -> size(component) > 1);
    }

    private static int findRoot(int[] parents, int node) {
        int current = node;
        while (parents[current] != current) {
            parents[current] = parents[parents[current]];
            current = parents[current];
        }
        return current;
    }
}
