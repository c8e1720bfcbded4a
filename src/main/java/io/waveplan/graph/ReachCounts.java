package io.waveplan.graph;

import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;

/**
 * Counts, exactly, how many other nodes lead to each node.
 *
 * <p>The nodes are taken in batches. Each node of a batch has one bit, and rows of such bits flow along the edges in
 * topological order, through only the components that the batch reaches. That is O(n * m / 64) at worst, and near
 * linear where things that are used together are close in the order, as they are in a plan. Memory is one row a
 * component for each thread, and the sums don't depend on which thread took which batch.
 */
public final class ReachCounts {
    private static final int WORDS = 8;
    private static final int BATCH = WORDS * Long.SIZE;

    /** Each thread costs 68 bytes a component, and a few of them use up the memory's bandwidth. */
    private static final int MAX_THREADS = 4;

    private final int[] rankAtPosition;
    private final Digraph condensed;
    private final AtomicInteger nextBatch = new AtomicInteger();

    private ReachCounts(int[] rankAtPosition, Digraph condensed) {
        this.rankAtPosition = rankAtPosition;
        this.condensed = condensed;
    }

    /**
     * For each node, the number of other nodes that have a path to it.
     *
     * @param order all nodes, with each component's together, and edges between components leading forward
     */
    public static int[] of(Digraph graph, StronglyConnectedComponents components, int[] order) {
        return of(graph, components, order, new Digraph.Builder(graph.nodeCount()).build());
    }

    /**
     * The same counts, followed by those of some further nodes from which no edge leads.
     *
     * @param toSinks the edges to those nodes, which are numbered after the graph's
     */
    public static int[] of(Digraph graph, StronglyConnectedComponents components, int[] order, Digraph toSinks) {
        int[] rankAtPosition = new int[order.length];
        int[] rankOfNode = new int[toSinks.nodeCount()];
        for (int sink = order.length; sink < rankOfNode.length; sink++) {
            rankOfNode[sink] = components.count() + sink - order.length;
        }
        for (int at = 1; at < order.length; at++) {
            boolean same = components.componentOf(order[at]) == components.componentOf(order[at - 1]);
            rankAtPosition[at] = rankAtPosition[at - 1] + (same ? 0 : 1);
            rankOfNode[order[at]] = rankAtPosition[at];
        }
        Digraph.Builder condensed = new Digraph.Builder(components.count() + rankOfNode.length - order.length);
        for (int node : order) {
            for (int edge = graph.firstEdge(node); edge < graph.endEdge(node); edge++) {
                if (rankOfNode[graph.target(edge)] != rankOfNode[node]) {
                    condensed.add(rankOfNode[node], rankOfNode[graph.target(edge)]);
                }
            }
            for (int edge = toSinks.firstEdge(node); edge < toSinks.endEdge(node); edge++) {
                condensed.add(rankOfNode[node], rankOfNode[toSinks.target(edge)]);
            }
        }
        ReachCounts counts = new ReachCounts(rankAtPosition, condensed.build());
        int threads = Math.min(
                Math.min(MAX_THREADS, Runtime.getRuntime().availableProcessors()), 1 + order.length / BATCH / 8);
        List<int[]> partialCounts = IntStream.range(0, threads)
                .parallel()
                .mapToObj(thread -> counts.countBatches())
                .toList();
        int[] result = new int[rankOfNode.length];
        Arrays.fill(result, 0, order.length, -1);
        for (int[] partial : partialCounts) {
            Arrays.setAll(result, node -> result[node] + partial[rankOfNode[node]]);
        }
        return result;
    }

    private int[] countBatches() {
        int[] counts = new int[condensed.nodeCount()];
        long[] rows = new long[condensed.nodeCount() * WORDS];
        long[] reached = new long[condensed.nodeCount() / Long.SIZE + 1];
        for (int start = nextBatch.getAndAdd(BATCH);
                start < rankAtPosition.length;
                start = nextBatch.getAndAdd(BATCH)) {
            for (int bit = 0; bit < Math.min(BATCH, rankAtPosition.length - start); bit++) {
                int rank = rankAtPosition[start + bit];
                rows[rank * WORDS + bit / Long.SIZE] |= 1L << bit;
                reached[rank / Long.SIZE] |= 1L << rank;
            }
            for (int word = rankAtPosition[start] / Long.SIZE; word < reached.length; word++) {
                while (reached[word] != 0) {
                    int rank = word * Long.SIZE + Long.numberOfTrailingZeros(reached[word]);
                    reached[word] &= reached[word] - 1;
                    counts[rank] += propagate(rank, rows, reached);
                }
            }
        }
        return counts;
    }

    /** Hands a finished row to the components after it, clears it for the next batch, and returns its bit count. */
    private int propagate(int rank, long[] rows, long[] reached) {
        int row = rank * WORDS;
        for (int edge = condensed.firstEdge(rank); edge < condensed.endEdge(rank); edge++) {
            int next = condensed.target(edge);
            reached[next >>> 6] |= 1L << next;
            for (int word = 0; word < WORDS; word++) {
                rows[next * WORDS + word] |= rows[row + word];
            }
        }
        int count = 0;
        for (int word = 0; word < WORDS; word++) {
            count += Long.bitCount(rows[row + word]);
            rows[row + word] = 0;
        }
        return count;
    }
}
