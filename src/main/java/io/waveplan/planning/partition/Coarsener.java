package io.waveplan.planning.partition;

import io.waveplan.graph.EdgeDirection;
import io.waveplan.planning.problem.Stage;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;

/**
 * One round of clustering: rates each edge, and merges its ends, best first, where {@link AcyclicClustering} allows. Linear in
 * the graph, as the ratings are sorted by radix.
 *
 * <p>An edge rates high if it is heavy, and if its ends need the same things. A {@link MergeHeuristic} says what
 * counts against it.
 */
final class Coarsener {

    /** Bounds the search for shared needs, which would be quadratic between two hubs. */
    private static final int MAX_NEEDS_COMPARED = 32;

    private final WeightedDag dag;
    private final MergeHeuristic heuristic;
    private final float[] inertia;
    private final int[] heights;
    private final int[] depths;
    private final int[] lastUser;

    private Coarsener(WeightedDag dag, MergeHeuristic heuristic) {
        this.heuristic = heuristic;
        this.dag = dag;
        int count = dag.nodeCount();
        inertia = new float[count];
        heights = new int[count];
        depths = new int[count];
        lastUser = new int[count];
        for (int node = 0; node < count; node++) {
            long weight = 0;
            for (int edge = dag.firstEdge(node); edge < dag.endEdge(node); edge++) {
                weight += dag.weight(edge);
            }
            inertia[node] = heuristic.inertia(dag.size(node), weight);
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
        int[] users = new int[dag.edgeCount()];
        int[] needs = new int[dag.edgeCount()];
        int count = 0;
        for (int user = 0; user < dag.nodeCount(); user++) {
            int room = limit.applyAsInt(user) - dag.size(user);
            coarsener.markNeeds(user);
            for (int edge = dag.firstEdge(user); edge < dag.firstUser(user); edge++) {
                int needed = dag.neighbour(edge);
                if (dag.size(needed) <= room
                        && dag.stage(needed) == dag.stage(user)
                        && groupOf[needed] == groupOf[user]) {
                    users[count] = user;
                    needs[count] = needed;
                    ranking[count] = ScoredItems.highestFirst(coarsener.rating(user, needed, dag.weight(edge)), count);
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
            int user = clusters.clusterOf(users[ScoredItems.item(ranking[at])]);
            int needed = clusters.clusterOf(needs[ScoredItems.item(ranking[at])]);
            if (user != needed && clusters.size(user) + clusters.size(needed) <= limit.applyAsInt(user)) {
                clusters.tryMerge(user, needed);
            }
        }
        return Optional.of(clusters.assignment());
    }

    private void markNeeds(int user) {
        for (int edge = dag.firstEdge(user); edge < dag.firstUser(user); edge++) {
            lastUser[dag.neighbour(edge)] = user;
        }
    }

    private float rating(int user, int needed, int weight) {
        int sharedNeeds = 0;
        int end = Math.min(dag.firstUser(needed), dag.firstEdge(needed) + MAX_NEEDS_COMPARED);
        for (int edge = dag.firstEdge(needed); edge < end; edge++) {
            sharedNeeds += lastUser[dag.neighbour(edge)] == user ? 1 : 0;
        }
        float distance = heuristic.distance(heights[user] - heights[needed] - 1)
                * heuristic.distance(depths[needed] - depths[user] - 1);
        return weight * (1f + sharedNeeds) / (inertia[user] * inertia[needed] * distance);
    }

    private int longestChain(int node, EdgeDirection side, int[] chains) {
        int longest = 0;
        for (int edge = dag.firstEdge(node, side); edge < dag.endEdge(node, side); edge++) {
            longest = Math.max(longest, chains[dag.neighbour(edge)] + 1);
        }
        return longest;
    }
}
