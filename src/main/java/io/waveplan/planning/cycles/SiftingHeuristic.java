package io.waveplan.planning.cycles;

import io.waveplan.graph.Cancellation;
import io.waveplan.graph.EdgeDirection;
import io.waveplan.graph.FlatArrays;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Improves an order by taking each node out, and putting it back where its unmet edges cost least (Brandenburg and
 * Hanauer, 2011). Only the places beside its neighbours differ, so a pass is O(m log m).
 */
final class SiftingHeuristic {
    private static final int MAX_PASSES = 12;

    private final BidirectionalGraph graph;
    private final IntToLongFunction cost;
    /** Fractions let a node go between two others without shifting the rest. */
    private final double[] coordinates;

    private SiftingHeuristic(BidirectionalGraph graph, IntToLongFunction cost, int[] positions) {
        this.graph = graph;
        this.cost = cost;
        this.coordinates = Arrays.stream(positions).asDoubleStream().toArray();
    }

    static int[] improve(BidirectionalGraph graph, IntToLongFunction cost, int[] start) {
        int[] positions = start;
        boolean improved = true;
        for (int pass = 0; pass < MAX_PASSES && improved; pass++) {
            Cancellation.byCurrentThread().check();
            SiftingHeuristic sifting = new SiftingHeuristic(graph, cost, positions);
            int[] order = FlatArrays.inverse(positions);
            improved = false;
            for (int node : order) {
                improved |= sifting.sift(node);
            }
            IntArrays.mergeSort(
                    order, (left, right) -> Double.compare(sifting.coordinates[left], sifting.coordinates[right]));
            positions = FlatArrays.inverse(order);
        }
        return positions;
    }

    /** Returns whether the node found a cheaper place. */
    private boolean sift(int node) {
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
}
