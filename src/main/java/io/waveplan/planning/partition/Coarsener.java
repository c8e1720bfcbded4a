package io.waveplan.planning.partition;

import io.waveplan.graph.EdgeDirection;
import io.waveplan.planning.problem.Stage;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * The coarsening phase: merges a graph into ever larger clusters, under a size cap that doubles up to that of a wave.
 * The growing cap lets small tight groups form before a large one swallows their members.
 *
 * <p>Each round rates the edges, and merges their ends, best first, where {@link AcyclicClustering} allows. It is
 * linear in the graph, as the ratings are sorted by radix. An edge rates high if it is heavy, and if its ends need the
 * same things. A {@link MergeHeuristic} says what counts against it.
 */
final class Coarsener {
    /** A graph that differs little from the one below it is not worth its memory and its refinement. */
    private static final double LEAST_SHRINKAGE = 0.9;

    /** Bounds the search for shared needs, which would be quadratic between two hubs. */
    private static final int MAX_NEEDS_COMPARED = 32;

    private final WeightedDag dag;
    private final MergeHeuristic heuristic;
    private final float[] nodePenalties;
    private final int[] heights;
    private final int[] depths;
    private final int[] lastDependent;

    /** The graphs from the coarsest down to the one given. {@code bounds} are the given ones, for the nodes of the top. */
    record ClusterHierarchy(WeightedDag top, List<HierarchyLevel> below, NodeAssignment bounds) {}

    /** A graph, and the node of the next coarser graph that each of its nodes is in. */
    record HierarchyLevel(WeightedDag dag, NodeAssignment clusters) {}

    private Coarsener(WeightedDag dag, MergeHeuristic heuristic) {
        this.heuristic = heuristic;
        this.dag = dag;
        int count = dag.nodeCount();
        nodePenalties = new float[count];
        heights = new int[count];
        depths = new int[count];
        lastDependent = new int[count];
        for (int node = 0; node < count; node++) {
            long weight = 0;
            for (int edge = dag.firstEdge(node); edge < dag.endEdge(node); edge++) {
                weight += dag.weight(edge);
            }
            nodePenalties[node] = heuristic.nodePenalty(dag.size(node), weight);
            heights[node] = longestChain(node, EdgeDirection.NEEDS, heights);
            depths[count - 1 - node] = longestChain(count - 1 - node, EdgeDirection.DEPENDENTS, depths);
        }
    }

    /** No cluster spans two groups of the bounds. */
    static ClusterHierarchy coarsen(
            WeightedDag finest, List<Stage> stages, NodeAssignment bounds, MergeHeuristic heuristic) {
        int objects = IntStream.range(0, finest.nodeCount()).map(finest::size).sum();
        int lastCap =
                Math.min(objects, stages.stream().mapToInt(Stage::maxSize).max().orElse(1));
        Deque<HierarchyLevel> levels = new ArrayDeque<>();
        WeightedDag top = finest;
        NodeAssignment topBounds = bounds;
        for (int cap = 2; cap < 2 * lastCap; cap *= 2) {
            Optional<NodeAssignment> merged = merge(top, stages, topBounds, cap, heuristic);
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

    /** Clusters of at most {@code cap} objects, each within one stage and one of the bounds. Empty if none merged. */
    private static Optional<NodeAssignment> merge(
            WeightedDag dag, List<Stage> stages, NodeAssignment bounds, int cap, MergeHeuristic heuristic) {
        Coarsener coarsener = new Coarsener(dag, heuristic);
        IntUnaryOperator limit =
                node -> Math.min(cap, stages.get(dag.stage(node)).maxSize());
        int[] groupOf = bounds.groupOf();
        long[] ranking = new long[dag.edgeCount()];
        int[] dependents = new int[dag.edgeCount()];
        int[] needs = new int[dag.edgeCount()];
        int count = 0;
        for (int dependent = 0; dependent < dag.nodeCount(); dependent++) {
            int room = limit.applyAsInt(dependent) - dag.size(dependent);
            coarsener.markNeeds(dependent);
            for (int edge = dag.firstEdge(dependent); edge < dag.firstDependent(dependent); edge++) {
                int needed = dag.neighbour(edge);
                if (dag.size(needed) <= room
                        && dag.stage(needed) == dag.stage(dependent)
                        && groupOf[needed] == groupOf[dependent]) {
                    dependents[count] = dependent;
                    needs[count] = needed;
                    ranking[count] =
                            ScoredItems.highestFirst(coarsener.rating(dependent, needed, dag.weight(edge)), count);
                    count++;
                }
            }
        }
        if (count == 0) {
            return Optional.empty();
        }
        LongArrays.radixSort(ranking, 0, count);
        AcyclicClustering clusters = new AcyclicClustering(dag);
        for (int at = 0; at < count; at++) {
            int dependent = clusters.clusterOf(dependents[ScoredItems.item(ranking[at])]);
            int needed = clusters.clusterOf(needs[ScoredItems.item(ranking[at])]);
            if (dependent != needed
                    && clusters.size(dependent) + clusters.size(needed) <= limit.applyAsInt(dependent)) {
                clusters.tryMerge(dependent, needed);
            }
        }
        return Optional.of(clusters.assignment());
    }

    private void markNeeds(int dependent) {
        for (int edge = dag.firstEdge(dependent); edge < dag.firstDependent(dependent); edge++) {
            lastDependent[dag.neighbour(edge)] = dependent;
        }
    }

    private float rating(int dependent, int needed, int weight) {
        int sharedNeeds = 0;
        int end = Math.min(dag.firstDependent(needed), dag.firstEdge(needed) + MAX_NEEDS_COMPARED);
        for (int edge = dag.firstEdge(needed); edge < end; edge++) {
            sharedNeeds += lastDependent[dag.neighbour(edge)] == dependent ? 1 : 0;
        }
        float distance = heuristic.distancePenalty(heights[dependent] - heights[needed] - 1)
                * heuristic.distancePenalty(depths[needed] - depths[dependent] - 1);
        return weight * (1f + sharedNeeds) / (nodePenalties[dependent] * nodePenalties[needed] * distance);
    }

    private int longestChain(int node, EdgeDirection direction, int[] chains) {
        int longest = 0;
        for (int edge = dag.firstEdge(node, direction); edge < dag.endEdge(node, direction); edge++) {
            longest = Math.max(longest, chains[dag.neighbour(edge)] + 1);
        }
        return longest;
    }
}
