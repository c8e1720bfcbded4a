package io.waveplan.planning.partition;

import io.waveplan.graph.Digraph;
import io.waveplan.graph.EdgeDirection;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * A graph of groups of objects, with no loop. Nodes are numbered by stage, and each after all that it needs. A node's
 * size counts its objects, and an edge's weight the stated needs that it stands for.
 *
 * <p>A node's edges lie together, for the sake of the cache: its needs from {@link #firstEdge} to {@link #firstUser},
 * then its users up to {@link #endEdge}.
 */
public final class WeightedDag {
    private final int[] sizes;
    private final int[] stages;
    private final int[] firstEdge;
    private final int[] firstUser;
    private final int[] neighbours;
    private final int[] weights;

    private WeightedDag(DagBuilder built) {
        int count = built.sizes.length;
        sizes = built.sizes;
        stages = built.stages;
        firstEdge = new int[count + 1];
        firstUser = new int[count];
        for (int node = 0; node < count; node++) {
            firstUser[node] = firstEdge[node] + built.firstNeed[node + 1] - built.firstNeed[node];
            firstEdge[node + 1] = firstUser[node] + built.userCounts[node];
        }
        neighbours = new int[firstEdge[count]];
        weights = new int[firstEdge[count]];
        int[] nextUser = firstUser.clone();
        for (int node = 0; node < count; node++) {
            int edge = firstEdge[node];
            for (int need = built.firstNeed[node]; need < built.firstNeed[node + 1]; need++) {
                int back = nextUser[built.needs[need]]++;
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

    public int firstUser(int node) {
        return firstUser[node];
    }

    public int endEdge(int node) {
        return firstEdge[node + 1];
    }

    int firstEdge(int node, EdgeDirection side) {
        return side == EdgeDirection.NEEDS ? firstEdge[node] : firstUser[node];
    }

    int endEdge(int node, EdgeDirection side) {
        return side == EdgeDirection.NEEDS ? firstUser[node] : firstEdge[node + 1];
    }

    int degree(int node) {
        return firstEdge[node + 1] - firstEdge[node];
    }

    public int degree(int node, EdgeDirection side) {
        return endEdge(node, side) - firstEdge(node, side);
    }

    public int neighbour(int edge) {
        return neighbours[edge];
    }

    public IntStream neighbours(int node, EdgeDirection side) {
        return Arrays.stream(neighbours, firstEdge(node, side), endEdge(node, side));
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
                for (int edge = firstEdge[node]; edge < firstUser[node]; edge++) {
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
        int[] numbers = new int[nodeCount()];
        Arrays.fill(numbers, -1);
        DagBuilder selected = new DagBuilder(
                nodes.length,
                Arrays.stream(nodes)
                        .map(node -> degree(node, EdgeDirection.NEEDS))
                        .sum());
        for (int number = 0; number < nodes.length; number++) {
            int node = nodes[number];
            numbers[node] = number;
            for (int edge = firstEdge[node]; edge < firstUser[node]; edge++) {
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
        private final int[] userCounts;
        private final int[] lastEdgeTo;
        private final int[] needs;
        private final int[] weights;
        private int node;
        private int edgeCount;

        DagBuilder(int nodeCount, int maxEdges) {
            sizes = new int[nodeCount];
            stages = new int[nodeCount];
            firstNeed = new int[nodeCount + 1];
            userCounts = new int[nodeCount];
            lastEdgeTo = new int[nodeCount];
            needs = new int[maxEdges];
            weights = new int[maxEdges];
            Arrays.fill(lastEdgeTo, -1);
        }

        void addNeed(int needed, int weight) {
            if (needed == node) {
                return;
            }
            if (lastEdgeTo[needed] < firstNeed[node]) {
                lastEdgeTo[needed] = edgeCount;
                needs[edgeCount++] = needed;
                userCounts[needed]++;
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
