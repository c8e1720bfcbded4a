package io.waveplan.planning.partition;

import io.waveplan.graph.Digraph;
import io.waveplan.graph.EdgeDirection;
import io.waveplan.graph.FlatArrays;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * An acyclic graph of groups of objects. Nodes are numbered by stage, and each after all that it needs. A node's
 * size counts its objects, and an edge's weight the stated needs that it stands for.
 *
 * <p>A node's edges lie together, for the sake of the cache: its needs from {@link #firstEdge} to
 * {@link #firstDependent}, then its dependents up to {@link #endEdge}.
 */
public final class WeightedDag {
    private final int[] sizes;
    private final int[] stages;
    private final int[] firstEdge;
    private final int[] firstDependent;
    private final int[] neighbours;
    private final int[] weights;

    private WeightedDag(DagBuilder built) {
        int count = built.sizes.length;
        sizes = built.sizes;
        stages = built.stages;
        firstEdge = new int[count + 1];
        firstDependent = new int[count];
        for (int node = 0; node < count; node++) {
            firstDependent[node] = firstEdge[node] + built.firstNeed[node + 1] - built.firstNeed[node];
            firstEdge[node + 1] = firstDependent[node] + built.dependentCounts[node];
        }
        neighbours = new int[firstEdge[count]];
        weights = new int[firstEdge[count]];
        int[] nextDependent = firstDependent.clone();
        for (int node = 0; node < count; node++) {
            int edge = firstEdge[node];
            for (int need = built.firstNeed[node]; need < built.firstNeed[node + 1]; need++) {
                int back = nextDependent[built.needs[need]]++;
                neighbours[back] = node;
                weights[back] = built.weights[need];
                neighbours[edge] = built.needs[need];
                weights[edge++] = built.weights[need];
            }
        }
    }

    public int nodeCount() {
        return sizes.length;
    }

    int edgeCount() {
        return neighbours.length / 2;
    }

    public int size(int node) {
        return sizes[node];
    }

    public int stage(int node) {
        return stages[node];
    }

    public int firstEdge(int node) {
        return firstEdge[node];
    }

    public int firstDependent(int node) {
        return firstDependent[node];
    }

    public int endEdge(int node) {
        return firstEdge[node + 1];
    }

    int firstEdge(int node, EdgeDirection direction) {
        return direction == EdgeDirection.NEEDS ? firstEdge[node] : firstDependent[node];
    }

    int endEdge(int node, EdgeDirection direction) {
        return direction == EdgeDirection.NEEDS ? firstDependent[node] : firstEdge[node + 1];
    }

    int degree(int node) {
        return firstEdge[node + 1] - firstEdge[node];
    }

    public int degree(int node, EdgeDirection direction) {
        return endEdge(node, direction) - firstEdge(node, direction);
    }

    public int neighbour(int edge) {
        return neighbours[edge];
    }

    public IntStream neighbours(int node, EdgeDirection direction) {
        return Arrays.stream(neighbours, firstEdge(node, direction), endEdge(node, direction));
    }

    int weight(int edge) {
        return weights[edge];
    }

    /** The graph of the given groups, which must be numbered as nodes are. O(n + m). */
    WeightedDag contract(NodeAssignment groups) {
        int[] groupOf = groups.groupOf();
        int groupCount = groups.groupCount();
        Digraph members = groups.members();
        DagBuilder contracted = new DagBuilder(groupCount, edgeCount());
        for (int group = 0; group < groupCount; group++) {
            int size = 0;
            for (int at = members.firstEdge(group); at < members.endEdge(group); at++) {
                int node = members.target(at);
                size += sizes[node];
                for (int edge = firstEdge[node]; edge < firstDependent[node]; edge++) {
                    contracted.addNeed(groupOf[neighbours[edge]], weights[edge]);
                }
            }
            contracted.finishNode(size, stages[members.target(members.firstEdge(group))]);
        }
        return contracted.build();
    }

    /** The same graph with other sizes. */
    WeightedDag withSizes(IntUnaryOperator size) {
        return select(IntStream.range(0, nodeCount()).toArray(), size, this::stage);
    }

    /** The graph among some nodes, which must be listed by their new stage and each after all that it needs. */
    public WeightedDag select(int[] nodes, IntUnaryOperator size, IntUnaryOperator stage) {
        int[] numbers = FlatArrays.filled(nodeCount(), -1);
        IntStream needCounts = Arrays.stream(nodes).map(node -> degree(node, EdgeDirection.NEEDS));
        DagBuilder selected = new DagBuilder(nodes.length, needCounts.sum());
        for (int number = 0; number < nodes.length; number++) {
            int node = nodes[number];
            numbers[node] = number;
            for (int edge = firstEdge[node]; edge < firstDependent[node]; edge++) {
                if (numbers[neighbours[edge]] >= 0) {
                    selected.addNeed(numbers[neighbours[edge]], weights[edge]);
                }
            }
            selected.finishNode(size.applyAsInt(node), stage.applyAsInt(node));
        }
        return selected.build();
    }

    /** Takes the nodes in order. Repeated needs add up, and a node's need for itself is dropped. */
    static final class DagBuilder {
        private final int[] sizes;
        private final int[] stages;
        private final int[] firstNeed;
        private final int[] dependentCounts;
        private final int[] lastEdgeTo;
        private final int[] needs;
        private final int[] weights;
        private int node;
        private int edgeCount;

        DagBuilder(int nodeCount, int maxEdges) {
            sizes = new int[nodeCount];
            stages = new int[nodeCount];
            firstNeed = new int[nodeCount + 1];
            dependentCounts = new int[nodeCount];
            lastEdgeTo = FlatArrays.filled(nodeCount, -1);
            needs = new int[maxEdges];
            weights = new int[maxEdges];
        }

        void addNeed(int needed, int weight) {
            if (needed == node) {
                return;
            }
            if (lastEdgeTo[needed] < firstNeed[node]) {
                lastEdgeTo[needed] = edgeCount;
                needs[edgeCount++] = needed;
                dependentCounts[needed]++;
            }
            weights[lastEdgeTo[needed]] += weight;
        }

        void finishNode(int size, int stage) {
            sizes[node] = size;
            stages[node] = stage;
            firstNeed[++node] = edgeCount;
        }

        WeightedDag build() {
            return new WeightedDag(this);
        }
    }
}
