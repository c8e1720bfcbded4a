package io.waveplan.planning.repair;

import io.waveplan.graph.EdgeDirection;
import io.waveplan.graph.FlatArrays;
import io.waveplan.planning.partition.WeightedDag;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntIntPair;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.flow.PushRelabelMFImpl;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.jgrapht.graph.SimpleDirectedWeightedGraph;

/**
 * Chooses the nodes that leave their waves, so that none of the others is before something that it needs, directly or
 * not. "Needs, but is before" is a partial order, and those that stay are its heaviest antichain, which a minimum cut
 * finds (Dilworth; Fulkerson, 1956). Only the pairs that are out of order enter the network.
 *
 * <pre>
 * baseline: [a b] [c]      a and b have come to need c
 * leaves:   c, as that is one move and not two
 * </pre>
 *
 * @param minimal false if there were too many pairs. Then either all that are too early leave, or all that are too late
 */
record ForcedMoves(BitSet nodes, boolean minimal) {
    private static final int MAX_PAIRS = 100_000;
    private static final int MAX_STEPS = 20_000_000;
    private static final int SOURCE = -1;
    private static final int SINK = -2;

    /**
     * Finds the nodes that have to move.
     *
     * @param slotOf each node's slot; {@link WaveSlots#NONE} for one that has none to keep
     */
    static ForcedMoves of(WeightedDag dag, int[] slotOf, double[] costs) {
        int count = dag.nodeCount();
        int[] latestBelow = slotOf.clone();
        for (int node = 0; node < count; node++) {
            for (int edge = dag.firstEdge(node); edge < dag.firstDependent(node); edge++) {
                latestBelow[node] = Math.max(latestBelow[node], latestBelow[dag.neighbour(edge)]);
            }
        }
        BitSet early =
                FlatArrays.where(count, node -> slotOf[node] != WaveSlots.NONE && latestBelow[node] > slotOf[node]);
        if (early.isEmpty()) {
            return new ForcedMoves(early, true);
        }
        return pairs(dag, slotOf, early, latestBelow)
                .map(pairs -> new ForcedMoves(lightestCover(pairs, costs), true))
                .orElseGet(() -> {
                    int[] deadlines =
                            deadlines(dag, node -> slotOf[node] == WaveSlots.NONE ? Integer.MAX_VALUE : slotOf[node]);
                    BitSet late = FlatArrays.where(count, node -> deadlines[node] < slotOf[node]);
                    return new ForcedMoves(total(late, costs) < total(early, costs) ? late : early, false);
                });
    }

    /** For each node, the lowest of its own bound and those of all that need it. */
    static int[] deadlines(WeightedDag dag, IntUnaryOperator bound) {
        int[] deadlines = IntStream.range(0, dag.nodeCount()).map(bound).toArray();
        for (int node = deadlines.length - 1; node >= 0; node--) {
            for (int edge = dag.firstDependent(node); edge < dag.endEdge(node); edge++) {
                deadlines[node] = Math.min(deadlines[node], deadlines[dag.neighbour(edge)]);
            }
        }
        return deadlines;
    }

    /** Each early node with each later one that it needs. The search enters only what leads to such a one. */
    private static Optional<List<IntIntPair>> pairs(WeightedDag dag, int[] slotOf, BitSet early, int[] latestBelow) {
        List<IntIntPair> pairs = new ArrayList<>();
        int[] seenBy = new int[slotOf.length];
        IntArrayList open = new IntArrayList();
        long steps = 0;
        for (int dependent = early.nextSetBit(0); dependent >= 0; dependent = early.nextSetBit(dependent + 1)) {
            open.push(dependent);
            while (!open.isEmpty()) {
                int node = open.popInt();
                if (slotOf[node] > slotOf[dependent]) {
                    pairs.add(IntIntPair.of(dependent, node));
                }
                steps += dag.degree(node, EdgeDirection.NEEDS);
                for (int edge = dag.firstEdge(node); edge < dag.firstDependent(node); edge++) {
                    int needed = dag.neighbour(edge);
                    if (latestBelow[needed] > slotOf[dependent] && seenBy[needed] != dependent + 1) {
                        seenBy[needed] = dependent + 1;
                        open.push(needed);
                    }
                }
            }
            if (pairs.size() > MAX_PAIRS || steps > MAX_STEPS) {
                return Optional.empty();
            }
        }
        return Optional.of(pairs);
    }

    /** The lightest nodes that touch every pair. Of equal ones, the dependent moves later, not its need earlier. */
    private static BitSet lightestCover(List<IntIntPair> pairs, double[] costs) {
        int count = costs.length;
        Graph<Integer, DefaultWeightedEdge> network = new SimpleDirectedWeightedGraph<>(DefaultWeightedEdge.class);
        for (IntIntPair pair : pairs) {
            Graphs.addEdgeWithVertices(network, SOURCE, pair.leftInt(), costs[pair.leftInt()]);
            Graphs.addEdgeWithVertices(network, pair.leftInt(), count + pair.rightInt(), costs[pair.leftInt()] + 1);
            Graphs.addEdgeWithVertices(network, count + pair.rightInt(), SINK, costs[pair.rightInt()]);
        }
        PushRelabelMFImpl<Integer, DefaultWeightedEdge> flow = new PushRelabelMFImpl<>(network);
        flow.calculateMinCut(SOURCE, SINK);
        BitSet cover = new BitSet();
        for (DefaultWeightedEdge cut : flow.getCutEdges()) {
            cover.set(
                    network.getEdgeSource(cut) == SOURCE
                            ? network.getEdgeTarget(cut)
                            : network.getEdgeSource(cut) - count);
        }
        return cover;
    }

    private static double total(BitSet nodes, double[] costs) {
        return nodes.stream().mapToDouble(node -> costs[node]).sum();
    }
}
