package io.waveplan.planning.repair;

import io.waveplan.graph.EdgeDirection;
import io.waveplan.planning.partition.WeightedDag;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntIntPair;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jgrapht.Graph;
import org.jgrapht.Graphs;
import org.jgrapht.alg.flow.PushRelabelMFImpl;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.jgrapht.graph.SimpleDirectedWeightedGraph;

/**
 * Chooses the blocks that leave their waves, so that none of the others is before something that it needs, directly or
 * not. "Needs, but is before" is a partial order, and those that stay are its heaviest antichain, which a minimum cut
 * finds (Dilworth; Fulkerson, 1956). Only the pairs that are out of order enter the network.
 *
 * @param fewest false if there were too many pairs. Then either all that are too early leave, or all that are too late
 */
record ForcedMoves(BitSet blocks, boolean fewest) {
    private static final int MAX_PAIRS = 100_000;
    private static final int MAX_STEPS = 20_000_000;
    private static final int SOURCE = -1;
    private static final int SINK = -2;

    /**
     * Finds the leavers.
     *
     * @param home each block's slot; {@link WaveSlots#NONE} for one that has none to keep
     */
    static ForcedMoves of(WeightedDag dag, int[] home, double[] worth) {
        int count = dag.nodeCount();
        int[] latestBelow = home.clone();
        for (int block = 0; block < count; block++) {
            for (int edge = dag.firstEdge(block); edge < dag.firstUser(block); edge++) {
                latestBelow[block] = Math.max(latestBelow[block], latestBelow[dag.neighbour(edge)]);
            }
        }
        BitSet early = where(count, block -> home[block] != WaveSlots.NONE && latestBelow[block] > home[block]);
        if (early.isEmpty()) {
            return new ForcedMoves(early, true);
        }
        return pairs(dag, home, early, latestBelow)
                .map(pairs -> new ForcedMoves(lightestCover(pairs, worth), true))
                .orElseGet(() -> {
                    int[] due = dueSlots(dag, block -> home[block] == WaveSlots.NONE ? Integer.MAX_VALUE : home[block]);
                    BitSet late = where(count, block -> due[block] < home[block]);
                    return new ForcedMoves(total(late, worth) < total(early, worth) ? late : early, false);
                });
    }

    /** For each block, the lowest of its own bound and those of all that need it. */
    static int[] dueSlots(WeightedDag dag, IntUnaryOperator bound) {
        int[] due = IntStream.range(0, dag.nodeCount()).map(bound).toArray();
        for (int block = due.length - 1; block >= 0; block--) {
            for (int edge = dag.firstUser(block); edge < dag.endEdge(block); edge++) {
                due[block] = Math.min(due[block], due[dag.neighbour(edge)]);
            }
        }
        return due;
    }

    /** Each early block with each later one that it needs. The search enters only what leads to such a one. */
    private static Optional<List<IntIntPair>> pairs(WeightedDag dag, int[] home, BitSet early, int[] latestBelow) {
        List<IntIntPair> pairs = new ArrayList<>();
        int[] seenBy = new int[home.length];
        IntArrayList open = new IntArrayList();
        long steps = 0;
        for (int user = early.nextSetBit(0); user >= 0; user = early.nextSetBit(user + 1)) {
            open.push(user);
            while (!open.isEmpty()) {
                int block = open.popInt();
                if (home[block] > home[user]) {
                    pairs.add(IntIntPair.of(user, block));
                }
                steps += dag.degree(block, EdgeDirection.NEEDS);
                for (int edge = dag.firstEdge(block); edge < dag.firstUser(block); edge++) {
                    int needed = dag.neighbour(edge);
                    if (latestBelow[needed] > home[user] && seenBy[needed] != user + 1) {
                        seenBy[needed] = user + 1;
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

    /** The lightest blocks that touch every pair. Of equal ones, the user waits rather than its need being hurried. */
    private static BitSet lightestCover(List<IntIntPair> pairs, double[] worth) {
        int count = worth.length;
        Graph<Integer, DefaultWeightedEdge> network = new SimpleDirectedWeightedGraph<>(DefaultWeightedEdge.class);
        for (IntIntPair pair : pairs) {
            Graphs.addEdgeWithVertices(network, SOURCE, pair.leftInt(), worth[pair.leftInt()]);
            Graphs.addEdgeWithVertices(network, pair.leftInt(), count + pair.rightInt(), worth[pair.leftInt()] + 1);
            Graphs.addEdgeWithVertices(network, count + pair.rightInt(), SINK, worth[pair.rightInt()]);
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

    private static BitSet where(int count, IntPredicate test) {
        return IntStream.range(0, count).filter(test).collect(BitSet::new, BitSet::set, BitSet::or);
    }

    private static double total(BitSet blocks, double[] worth) {
        return blocks.stream().mapToDouble(block -> worth[block]).sum();
    }
}
