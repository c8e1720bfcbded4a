package io.waveplan.planning;

import io.waveplan.graph.Digraph;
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
 *   <li>Merge neighbours into clusters ({@link Hierarchy}), pack those into draft waves ({@link Packer}), and move
 *       clusters between waves as they are taken apart again ({@link Refiner}). Small waves are allowed, at a price.
 *   <li>Cut the resulting order by the size rules ({@link Cutter}). Both steps run once for each {@link Taste}, side
 *       by side, and the better result goes on.
 *   <li>Cluster again, now within the waves, and refine without making any wave small. The new clusters open moves
 *       that the first ones didn't.
 *   <li>Cut again, so that the size rules hold for the final order whatever the refinement did.
 * </ol>
 */
record Partitioner(List<Stage> stages, Cancellation cancellation) {

    /** A graph from each wave to its blocks, in deployment order. */
    Digraph partition(Dag blocks, Weights weights) {
        return Cutter.finalCut(blocks, stages, arrange(weights.areUneven() ? bulky(blocks, weights) : blocks), weights);
    }

    /** The heuristics know one size. A block's is then the part of a wave that it fills by its tightest limit. */
    private Dag bulky(Dag blocks, Weights weights) {
        int objects = IntStream.range(0, blocks.nodeCount()).map(blocks::size).sum();
        // Sums of sizes have to fit an int, however large a wave may be.
        int largest = Math.max(1, Integer.MAX_VALUE / 4 / objects);
        return blocks.withSizes(block -> {
            int room = Math.min(largest, stages.get(blocks.stage(block)).maxSize());
            return Math.max(blocks.size(block), (int) Math.ceil(Math.min(1, weights.share(block)) * room - 1e-9));
        });
    }

    private Assignment arrange(Dag blocks) {
        List<Assignment> drafts = Stream.of(Taste.values())
                .parallel()
                .map(taste -> draft(blocks, taste))
                .toList();
        Assignment waves = Collections.min(drafts, Comparator.comparingLong(draft -> cost(blocks.contract(draft))));
        // Numbered in deployment order, neighbours are close in memory, which keeps a large estate in the cache.
        Assignment positions = waves.positions();
        return positions.then(polish(blocks.contract(positions), waves.ofClusters(positions)));
    }

    /** Counts each need between two waves twice, and each link once. */
    private static long cost(Dag waves) {
        return IntStream.range(0, 2 * waves.edgeCount())
                        .mapToLong(waves::weight)
                        .sum()
                + waves.edgeCount();
    }

    private Assignment draft(Dag blocks, Taste taste) {
        Hierarchy clusters = Hierarchy.of(blocks, stages, Assignment.together(blocks.nodeCount()), taste);
        Assignment packed = Packer.pack(clusters.top(), stages);
        return Cutter.cut(blocks, stages, refine(clusters, packed, Draft.SmallWaves.DISCOURAGED));
    }

    private Assignment polish(Dag blocks, Assignment waves) {
        Hierarchy clusters = Hierarchy.of(blocks, stages, waves, Taste.LOCAL);
        return refine(clusters, clusters.bounds(), Draft.SmallWaves.FORBIDDEN);
    }

    private Assignment refine(Hierarchy clusters, Assignment topWaves, Draft.SmallWaves smallWaves) {
        cancellation.check();
        Draft draft = new Draft(clusters.top(), stages, topWaves, smallWaves);
        Assignment waves = Refiner.refine(clusters.top(), topWaves, draft);
        for (Hierarchy.Level level : clusters.below()) {
            cancellation.check();
            waves = Refiner.refine(level.dag(), level.clusters().then(waves), draft);
        }
        return waves;
    }
}
