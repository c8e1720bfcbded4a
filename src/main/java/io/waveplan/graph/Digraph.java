package io.waveplan.graph;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;

/**
 * An immutable directed graph on the nodes 0 to n - 1, in compressed sparse rows. The edges of a node are the numbers
 * from {@link #firstEdge} up to, but without, {@link #endEdge}, in the order in which they were added.
 */
public final class Digraph {
    private final int[] firstEdge;
    private final int[] targets;

    private Digraph(int[] firstEdge, int[] targets) {
        this.firstEdge = firstEdge;
        this.targets = targets;
    }

    /** A graph from each group to its members, which stay in ascending order. */
    public static Digraph grouping(int[] groupOf, int groupCount) {
        return of(groupCount, groupOf, IntStream.range(0, groupOf.length).toArray(), groupOf.length);
    }

    public int nodeCount() {
        return firstEdge.length - 1;
    }

    public int edgeCount() {
        return targets.length;
    }

    public int firstEdge(int node) {
        return firstEdge[node];
    }

    public int endEdge(int node) {
        return firstEdge[node + 1];
    }

    public int degree(int node) {
        return firstEdge[node + 1] - firstEdge[node];
    }

    public int target(int edge) {
        return targets[edge];
    }

    public IntStream targets(int node) {
        return Arrays.stream(targets, firstEdge(node), endEdge(node));
    }

    /** For each edge, the node that it enters. Of a {@link #grouping}, these are the members group by group. */
    public int[] targets() {
        return targets.clone();
    }

    /** For each edge, the node that it leaves. */
    public int[] sources() {
        int[] sources = new int[edgeCount()];
        for (int node = 0; node < nodeCount(); node++) {
            Arrays.fill(sources, firstEdge(node), endEdge(node), node);
        }
        return sources;
    }

    /** Each node's edges, followed by those that it has in another graph on the same nodes. */
    public Digraph plus(Digraph other) {
        return other.edgeCount() == 0
                ? this
                : of(
                        nodeCount(),
                        ArrayUtils.addAll(sources(), other.sources()),
                        ArrayUtils.addAll(targets, other.targets),
                        edgeCount() + other.edgeCount());
    }

    Digraph without(BitSet edges) {
        Builder rest = new Builder(nodeCount());
        int[] sources = sources();
        for (int edge = edges.nextClearBit(0); edge < edgeCount(); edge = edges.nextClearBit(edge + 1)) {
            rest.add(sources[edge], targets[edge]);
        }
        return rest.build();
    }

    public Digraph reversed() {
        return of(nodeCount(), targets, sources(), edgeCount());
    }

    /** The given nodes, and all that they lead to. */
    public BitSet reachableFrom(BitSet starts) {
        BitSet reached = reachedFrom(starts.stream(), (source, target) -> true);
        reached.or(starts);
        return reached;
    }

    /** The nodes at the end of a path of one or more followed edges from a start: O(n + m). */
    public BitSet reachedFrom(IntStream starts, EdgePredicate followed) {
        BitSet reached = new BitSet();
        IntArrayList open = IntArrayList.toList(starts);
        while (!open.isEmpty()) {
            int node = open.popInt();
            for (int edge = firstEdge(node); edge < endEdge(node); edge++) {
                if (!reached.get(targets[edge]) && followed.test(node, targets[edge])) {
                    reached.set(targets[edge]);
                    open.push(targets[edge]);
                }
            }
        }
        return reached;
    }

    /** A stable counting sort of the edges by source: O(n + m). */
    private static Digraph of(int nodeCount, int[] from, int[] to, int edgeCount) {
        int[] firstEdge = new int[nodeCount + 1];
        for (int edge = 0; edge < edgeCount; edge++) {
            firstEdge[from[edge] + 1]++;
        }
        for (int node = 0; node < nodeCount; node++) {
            firstEdge[node + 1] += firstEdge[node];
        }
        int[] next = Arrays.copyOf(firstEdge, nodeCount);
        int[] targets = new int[edgeCount];
        for (int edge = 0; edge < edgeCount; edge++) {
            targets[next[from[edge]]++] = to[edge];
        }
        return new Digraph(firstEdge, targets);
    }

    @FunctionalInterface
    public interface EdgePredicate {
        boolean test(int source, int target);
    }

    /** Collects edges in any order. */
    public static final class Builder {
        private final int nodeCount;
        private final IntArrayList from = new IntArrayList();
        private final IntArrayList to = new IntArrayList();

        public Builder(int nodeCount) {
            this.nodeCount = nodeCount;
        }

        public void add(int source, int target) {
            from.add(source);
            to.add(target);
        }

        public Digraph build() {
            return of(nodeCount, from.elements(), to.elements(), from.size());
        }
    }
}
