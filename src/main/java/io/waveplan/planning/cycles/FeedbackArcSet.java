package io.waveplan.planning.cycles;

import io.waveplan.graph.BidirectionalGraph;
import io.waveplan.graph.Cancellation;
import io.waveplan.graph.EdgeDirection;
import io.waveplan.graph.FlatArrays;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Orders a graph that has loops so that the unmet needs, its feedback arc set, cost little. Each method returns every
 * node's position.
 */
record FeedbackArcSet(BidirectionalGraph graph, IntToLongFunction cost) {
    static final int MAX_EXACT_NODES = 16;

    private static final int HALF = MAX_EXACT_NODES / 2;
    private static final int HALF_MASK = (1 << HALF) - 1;
    private static final int MAX_PASSES = 12;

    /**
     * The cheapest order of a small graph, by dynamic programming over the sets of nodes that are placed (Lawler,
     * 1964). O(2^n * n), as the cost of a node's needs in a set is looked up by its two halves. Of equal orders it
     * takes the one with the lowest nodes first.
     */
    int[] exact() {
        int count = graph.nodeCount();
        long[][][] unmet = new long[count][2][1 << HALF];
        for (int edge = 0; edge < graph.edgeCount(); edge++) {
            long[] half = unmet[graph.dependent(edge)][graph.needed(edge) / HALF];
            for (int set = 0; set <= HALF_MASK; set++) {
                half[set] += (set >> (graph.needed(edge) % HALF) & 1) * cost.applyAsLong(edge);
            }
        }
        long[] least = new long[1 << count];
        byte[] first = new byte[1 << count];
        for (int open = 1; open < least.length; open++) {
            least[open] = Long.MAX_VALUE;
            for (int rest = open; rest != 0; rest &= rest - 1) {
                int node = Integer.numberOfTrailingZeros(rest);
                long total =
                        unmet[node][0][open & HALF_MASK] + unmet[node][1][open >> HALF] + least[open ^ (1 << node)];
                if (total < least[open]) {
                    least[open] = total;
                    first[open] = (byte) node;
                }
            }
        }
        int[] positions = new int[count];
        for (int position = 0, open = least.length - 1; open != 0; open ^= 1 << first[open]) {
            positions[first[open]] = position++;
        }
        return positions;
    }

    /**
     * The greedy method of Eades, Lin and Smyth (1993), with weights. A node that needs nothing more goes next from the
     * front, one that nothing more needs goes next from the back, and otherwise the one that is needed most and needs
     * least is taken. O(m log m); ties go to the lower node.
     *
     * @param hard the needs that stay unmet only when every node that is left has one
     */
    int[] greedy(IntUnaryOperator weight, IntPredicate hard) {
        return new GreedyOrder(weight, hard).placeAll();
    }

    /**
     * Improves an order by taking each node out, and putting it back where its unmet edges cost least (Brandenburg and
     * Hanauer, 2011). Only the places beside its neighbours differ, so a pass is O(m log m).
     */
    int[] sifted(int[] start) {
        int[] positions = start;
        boolean improved = true;
        for (int pass = 0; pass < MAX_PASSES && improved; pass++) {
            Cancellation.byCurrentThread().check();
            // Fractions let a node go between two others without shifting the rest.
            double[] coordinates = Arrays.stream(positions).asDoubleStream().toArray();
            int[] order = FlatArrays.inverse(positions);
            improved = false;
            for (int node : order) {
                improved |= sift(node, coordinates);
            }
            IntArrays.mergeSort(order, (left, right) -> Double.compare(coordinates[left], coordinates[right]));
            positions = FlatArrays.inverse(order);
        }
        return positions;
    }

    /** Returns whether the node found a cheaper place. */
    private boolean sift(int node, double[] coordinates) {
        int[] edges = Stream.of(EdgeDirection.values())
                .flatMapToInt(direction -> IntStream.range(0, graph.degree(node, direction))
                        .map(index -> graph.edge(node, direction, index)))
                .toArray();
        IntToDoubleFunction far =
                edge -> coordinates[graph.dependent(edge) == node ? graph.needed(edge) : graph.dependent(edge)];
        IntArrays.quickSort(edges, (left, right) -> Double.compare(far.applyAsDouble(left), far.applyAsDouble(right)));
        // Costs are counted from that of the place before all neighbours.
        long running = 0;
        long present = 0;
        long least = 0;
        double best = far.applyAsDouble(edges[0]) - 0.5;
        for (int at = 0; at < edges.length; at++) {
            double passed = far.applyAsDouble(edges[at]);
            double next = at + 1 < edges.length ? far.applyAsDouble(edges[at + 1]) : passed + 1;
            running += graph.dependent(edges[at]) == node ? -cost.applyAsLong(edges[at]) : cost.applyAsLong(edges[at]);
            present = passed < coordinates[node] ? running : present;
            if (next > passed && running < least) {
                least = running;
                best = (passed + next) / 2;
            }
        }
        if (least < present) {
            coordinates[node] = best;
        }
        return least < present;
    }

    private final class GreedyOrder {
        private static final int UNPLACED = -1;
        private static final long LAST_RESORT = Long.MAX_VALUE / 2;

        private final IntUnaryOperator weight;
        private final IntPredicate hard;
        private final int[] positions;
        private final long[] openNeeds;
        private final long[] openDependents;
        private final int[] openHardNeeds;
        private final IntArrayList forced = new IntArrayList();
        private final PriorityQueue<CandidateNode> candidates = new PriorityQueue<>(
                Comparator.comparingLong(CandidateNode::score).thenComparingInt(CandidateNode::node));

        private record CandidateNode(long score, int node) {}

        GreedyOrder(IntUnaryOperator weight, IntPredicate hard) {
            this.weight = weight;
            this.hard = hard;
            positions = FlatArrays.filled(graph.nodeCount(), UNPLACED);
            openNeeds = new long[graph.nodeCount()];
            openDependents = new long[graph.nodeCount()];
            openHardNeeds = new int[graph.nodeCount()];
            for (int edge = 0; edge < graph.edgeCount(); edge++) {
                openNeeds[graph.dependent(edge)] += weight.applyAsInt(edge);
                openDependents[graph.needed(edge)] += weight.applyAsInt(edge);
                openHardNeeds[graph.dependent(edge)] += hard.test(edge) ? 1 : 0;
            }
        }

        int[] placeAll() {
            IntStream.range(0, positions.length).forEach(this::offer);
            int front = 0;
            int back = positions.length - 1;
            while (front <= back) {
                int node = forced.isEmpty() ? cheapest() : forced.popInt();
                if (positions[node] == UNPLACED) {
                    positions[node] = openDependents[node] == 0 && openNeeds[node] > 0 ? back-- : front++;
                    release(node, EdgeDirection.NEEDS, openDependents);
                    release(node, EdgeDirection.DEPENDENTS, openNeeds);
                }
            }
            return positions;
        }

        private int cheapest() {
            CandidateNode candidate = candidates.remove();
            while (candidate.score != score(candidate.node)) {
                candidate = candidates.remove();
            }
            return candidate.node;
        }

        private void release(int node, EdgeDirection direction, long[] open) {
            for (int index = 0; index < graph.degree(node, direction); index++) {
                int edge = graph.edge(node, direction, index);
                int other = graph.farEnd(edge, direction);
                if (positions[other] == UNPLACED) {
                    open[other] -= weight.applyAsInt(edge);
                    openHardNeeds[other] -= direction == EdgeDirection.DEPENDENTS && hard.test(edge) ? 1 : 0;
                    offer(other);
                }
            }
        }

        private void offer(int node) {
            if (openNeeds[node] == 0 || openDependents[node] == 0) {
                forced.push(node);
            } else {
                candidates.add(new CandidateNode(score(node), node));
            }
        }

        private long score(int node) {
            return openNeeds[node] - openDependents[node] + (openHardNeeds[node] > 0 ? LAST_RESORT : 0);
        }
    }
}
