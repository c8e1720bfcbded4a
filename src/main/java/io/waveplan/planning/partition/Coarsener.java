package io.waveplan.planning.partition;

import io.waveplan.graph.EdgeDirection;
import io.waveplan.planning.problem.Stage;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;

/**
 * One round of coarsening: rates each edge, and merges its ends, best first, where {@link AcyclicClustering} allows. Linear in
 * the graph, as the ratings are sorted by radix.
 *
 * <p>An edge rates high if it is heavy, and if its ends need the same things. A {@link MergeHeuristic} says what counts
 * against it.
 */
final class Coarsener {

    /** Bounds the search for shared needs, which would be quadratic between two hubs. */
    private static final int MAX_NEEDS_COMPARED = 32;

    private final WeightedDag dag;
    private final MergeHeuristic heuristic;
    private final float[] nodePenalties;
    private final int[] heights;
    private final int[] depths;
    private final int[] lastDependent;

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

    /** Clusters of at most {@code cap} objects, each within one stage and one of the bounds. Empty if none merged. */
    static Optional<NodeAssignment> merge(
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
