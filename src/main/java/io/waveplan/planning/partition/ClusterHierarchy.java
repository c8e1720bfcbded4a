package io.waveplan.planning.partition;

import io.waveplan.planning.problem.Stage;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The coarsening phase: a graph, merged into ever larger clusters under a size cap that doubles up to that of a
 * wave. The growing cap lets small tight groups form before a large one swallows their members.
 *
 * @param top the graph of the largest clusters
 * @param below the finer graphs, down to the one given
 * @param bounds the given groups that no cluster may span, for the nodes of {@code top}
 */
record ClusterHierarchy(WeightedDag top, List<HierarchyLevel> below, NodeAssignment bounds) {
    /** A graph that differs little from the one below it is not worth its memory and its refinement. */
    private static final double LEAST_SHRINKAGE = 0.9;

    /** A graph, and the node of the next coarser graph that each of its nodes is in. */
    record HierarchyLevel(WeightedDag dag, NodeAssignment clusters) {}

    /**
     * Builds the hierarchy.
     *
     * @param bounds groups that no cluster may span
     */
    static ClusterHierarchy of(
            WeightedDag finest, List<Stage> stages, NodeAssignment bounds, MergeHeuristic heuristic) {
        int objects = IntStream.range(0, finest.nodeCount()).map(finest::size).sum();
        int lastCap =
                Math.min(objects, stages.stream().mapToInt(Stage::maxSize).max().orElse(1));
        Deque<HierarchyLevel> levels = new ArrayDeque<>();
        WeightedDag top = finest;
        NodeAssignment topBounds = bounds;
        for (int cap = 2; cap < 2 * lastCap; cap *= 2) {
            Optional<NodeAssignment> merged = Coarsener.merge(top, stages, topBounds, cap, heuristic);
            if (merged.isPresent()) {
                HierarchyLevel level = new HierarchyLevel(top, merged.get());
                if (!levels.isEmpty()
                        && top.nodeCount()
                                > LEAST_SHRINKAGE * levels.element().dag.nodeCount()) {
                    HierarchyLevel finer = levels.pop();
                    level = new HierarchyLevel(finer.dag, finer.clusters.then(merged.get()));
                }
                levels.push(level);
                topBounds = topBounds.ofClusters(merged.get());
                top = top.contract(merged.get());
            }
        }
        return new ClusterHierarchy(top, List.copyOf(levels), topBounds);
    }
}
