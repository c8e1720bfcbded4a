package io.waveplan.planning.partition;

import io.waveplan.graph.Cancellation;
import io.waveplan.graph.Digraph;
import io.waveplan.planning.problem.NodeWeights;
import io.waveplan.planning.problem.Stage;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Divides blocks into waves that keep many needs inside and wait for few other waves. It is the multilevel scheme of
 * Hendrickson and Leland (1995), kept free of loops, and run twice.
 *
 * <ol>
 *   <li>Merge neighbours into clusters ({@link ClusterHierarchy}), pack those into draft waves ({@link WavePacker}), and move
 *       clusters between waves as they are taken apart again ({@link PartitionRefiner}). Small waves are allowed, at a price.
 *   <li>Cut the resulting order by the size rules ({@link OrderCutter}). Both steps run once for each {@link MergeHeuristic}, side
 *       by side, and the better result goes on.
 *   <li>Cluster again, now within the waves, and refine without making any wave small. The new clusters open moves
 *       that the first ones didn't.
 *   <li>Cut again, so that the size rules hold for the final order whatever the refinement did.
 * </ol>
 */
public record MultilevelPartitioner(List<Stage> stages, Cancellation cancellation) {

    /** A graph from each wave to its blocks, in deployment order. */
    public Digraph partition(WeightedDag blocks, NodeWeights weights) {
        return OrderCutter.finalCut(
                blocks, stages, arrange(weights.areUneven() ? bulky(blocks, weights) : blocks), weights);
    }

    /** The heuristics know one size. A block's is then the part of a wave that it fills by its tightest limit. */
    private WeightedDag bulky(WeightedDag blocks, NodeWeights weights) {
        int objects = IntStream.range(0, blocks.nodeCount()).map(blocks::size).sum();
        // Sums of sizes have to fit an int, however large a wave may be.
        int largest = Math.max(1, Integer.MAX_VALUE / 4 / objects);
        return blocks.withSizes(block -> {
            int room = Math.min(largest, stages.get(blocks.stage(block)).maxSize());
            return Math.max(blocks.size(block), (int) Math.ceil(Math.min(1, weights.share(block)) * room - 1e-9));
        });
    }

    private NodeAssignment arrange(WeightedDag blocks) {
        List<NodeAssignment> drafts = Stream.of(MergeHeuristic.values())
                .parallel()
                .map(heuristic -> draft(blocks, heuristic))
                .toList();
        NodeAssignment waves = Collections.min(drafts, Comparator.comparingLong(draft -> cost(blocks.contract(draft))));
        // Numbered in deployment order, neighbours are close in memory, which keeps a large estate in the cache.
        NodeAssignment positions = waves.positions();
        return positions.then(polish(blocks.contract(positions), waves.ofClusters(positions)));
    }

    /** Counts each need between two waves twice, and each link once. */
    private static long cost(WeightedDag waves) {
        return IntStream.range(0, 2 * waves.edgeCount())
                        .mapToLong(waves::weight)
                        .sum()
                + waves.edgeCount();
    }

    private NodeAssignment draft(WeightedDag blocks, MergeHeuristic heuristic) {
        ClusterHierarchy clusters =
                ClusterHierarchy.of(blocks, stages, NodeAssignment.together(blocks.nodeCount()), heuristic);
        NodeAssignment packed = WavePacker.pack(clusters.top(), stages);
        return OrderCutter.cut(blocks, stages, refine(clusters, packed, QuotientGraph.SmallWavePolicy.DISCOURAGED));
    }

    private NodeAssignment polish(WeightedDag blocks, NodeAssignment waves) {
        ClusterHierarchy clusters = ClusterHierarchy.of(blocks, stages, waves, MergeHeuristic.LOCAL);
        return refine(clusters, clusters.bounds(), QuotientGraph.SmallWavePolicy.FORBIDDEN);
    }

    private NodeAssignment refine(
            ClusterHierarchy clusters, NodeAssignment topWaves, QuotientGraph.SmallWavePolicy smallWaves) {
        cancellation.check();
        QuotientGraph quotient = new QuotientGraph(clusters.top(), stages, topWaves, smallWaves);
        NodeAssignment waves = PartitionRefiner.refine(clusters.top(), topWaves, quotient);
        for (ClusterHierarchy.HierarchyLevel level : clusters.below()) {
            cancellation.check();
            waves = PartitionRefiner.refine(level.dag(), level.clusters().then(waves), quotient);
        }
        return waves;
    }
}
