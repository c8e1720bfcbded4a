package io.waveplan.planning.partition;

import io.waveplan.graph.Cancellation;
import io.waveplan.graph.Digraph;
import io.waveplan.planning.partition.Coarsener.ClusterHierarchy;
import io.waveplan.planning.problem.NodeWeights;
import io.waveplan.planning.problem.Stage;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Divides an acyclic graph into waves that keep many needs inside and wait for few other waves. It is the multilevel
 * scheme of Hendrickson and Leland (1995), kept acyclic, with two V-cycles.
 *
 * <ol>
 *   <li>Coarsen the graph into clusters ({@link Coarsener}), pack those into waves ({@link WavePacker}), and
 *       move clusters between waves as they are taken apart again ({@link PartitionRefiner}). Small waves are allowed,
 *       at a price.
 *   <li>Cut the resulting order by the size rules ({@link OrderCutter}). Both steps run once for each
 *       {@link MergeHeuristic}, side by side, and the better result goes on.
 *   <li>Coarsen again, within the waves, and refine without making any wave small. The new clusters open moves that
 *       the first ones didn't.
 *   <li>Cut again, so that the size rules hold for the final order whatever the refinement did.
 * </ol>
 */
public final class MultilevelPartitioner {
    private final List<Stage> stages;
    private final Cancellation cancellation = Cancellation.byCurrentThread();

    /** Interrupting the thread that makes the partitioner cancels its work. */
    public MultilevelPartitioner(List<Stage> stages) {
        this.stages = stages;
    }

    /** A graph from each wave to its nodes, in deployment order. */
    public Digraph partition(WeightedDag dag, NodeWeights weights) {
        return OrderCutter.finalCut(
                dag, stages, bestOfVCycles(weights.hasSeveralLimits() ? withScaledSizes(dag, weights) : dag), weights);
    }

    /** The heuristics know one size. A node's is then the part of a wave that it fills by its tightest limit. */
    private WeightedDag withScaledSizes(WeightedDag dag, NodeWeights weights) {
        int objects = IntStream.range(0, dag.nodeCount()).map(dag::size).sum();
        // Sums of sizes have to fit an int, however large a wave may be.
        int largest = Math.max(1, Integer.MAX_VALUE / 4 / objects);
        return dag.withSizes(node -> {
            int room = Math.min(largest, stages.get(dag.stage(node)).maxSize());
            return Math.max(dag.size(node), (int) Math.ceil(Math.min(1, weights.largestShare(node)) * room - 1e-9));
        });
    }

    private NodeAssignment bestOfVCycles(WeightedDag dag) {
        List<NodeAssignment> candidates = Stream.of(MergeHeuristic.values())
                .parallel()
                .map(heuristic -> firstVCycle(dag, heuristic))
                .toList();
        NodeAssignment waves =
                Collections.min(candidates, Comparator.comparingLong(candidate -> cost(dag.contract(candidate))));
        // Numbered in deployment order, neighbours are close in memory, which keeps a large estate in the cache.
        NodeAssignment positions = waves.positions();
        return positions.then(secondVCycle(dag.contract(positions), waves.ofClusters(positions)));
    }

    /** Counts each need between two waves twice, and each link once. */
    private static long cost(WeightedDag waves) {
        return IntStream.range(0, 2 * waves.edgeCount())
                        .mapToLong(waves::weight)
                        .sum()
                + waves.edgeCount();
    }

    private NodeAssignment firstVCycle(WeightedDag dag, MergeHeuristic heuristic) {
        ClusterHierarchy clusters = Coarsener.coarsen(dag, stages, NodeAssignment.together(dag.nodeCount()), heuristic);
        NodeAssignment packed = WavePacker.pack(clusters.top(), stages);
        return OrderCutter.cut(dag, stages, refine(clusters, packed, QuotientGraph.SmallWavePolicy.DISCOURAGED));
    }

    private NodeAssignment secondVCycle(WeightedDag dag, NodeAssignment waves) {
        ClusterHierarchy clusters = Coarsener.coarsen(dag, stages, waves, MergeHeuristic.LOCAL);
        return refine(clusters, clusters.bounds(), QuotientGraph.SmallWavePolicy.FORBIDDEN);
    }

    private NodeAssignment refine(
            ClusterHierarchy clusters, NodeAssignment topWaves, QuotientGraph.SmallWavePolicy smallWaves) {
        cancellation.check();
        QuotientGraph quotient = new QuotientGraph(clusters.top(), stages, topWaves, smallWaves);
        NodeAssignment waves = PartitionRefiner.refine(clusters.top(), topWaves, quotient);
        for (Coarsener.HierarchyLevel level : clusters.below()) {
            cancellation.check();
            waves = PartitionRefiner.refine(level.dag(), level.clusters().then(waves), quotient);
        }
        return waves;
    }
}
