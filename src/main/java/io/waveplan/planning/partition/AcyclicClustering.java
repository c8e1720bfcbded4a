package io.waveplan.planning.partition;

import io.waveplan.graph.EdgeDirection;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.stream.IntStream;

/**
 * Merges the nodes of a {@link WeightedDag} into clusters, and refuses a merge that would close a cycle.
 *
 * <p>Each cluster has a label, and needs only clusters with lower labels. Two clusters can merge unless a path leads
 * from one to the other through a third, and such a path lies between their labels. One of the two moves to the other's
 * label, and pushes what it reaches on the way just beyond it (Marchetti-Spaccamela, Nanni and Rohnert, 1996). The
 * search starts from the cluster with fewer edges, so a hub isn't scanned for each of its leaves, and gives up after a
 * fixed number of steps: O(1) a merge.
 */
final class AcyclicClustering {
    private static final int NONE = -1;
    private static final int MAX_STEPS = 64;

    /** Leaves room to put labels between neighbours many times over, and fits 2^22 nodes in a long. */
    private static final long LABEL_GAP = 1L << 40;

    private enum PathSearchResult {
        CLEAR,
        CYCLE,
        TOO_FAR
    }

    private final WeightedDag dag;
    private final int[] clusterOf;
    private final int[] nextMember;
    private final int[] sizes;
    private final int[] degrees;
    private final long[] labels;
    private final int[] foundIn;
    private final int[] found = new int[MAX_STEPS];
    private int searches;
    private int count;

    AcyclicClustering(WeightedDag dag) {
        this.dag = dag;
        count = dag.nodeCount();
        clusterOf = new int[count];
        nextMember = new int[count];
        sizes = new int[count];
        degrees = new int[count];
        labels = new long[count];
        foundIn = new int[count];
        for (int node = 0; node < count; node++) {
            clusterOf[node] = node;
            nextMember[node] = NONE;
            sizes[node] = dag.size(node);
            degrees[node] = dag.degree(node);
            labels[node] = (node + 1) * LABEL_GAP;
        }
    }

    int clusterOf(int node) {
        return clusterOf[node];
    }

    int size(int cluster) {
        return sizes[cluster];
    }

    /** Merges two clusters unless that closes a cycle, or it takes too long to tell. */
    boolean tryMerge(int one, int other) {
        int mover = degrees[one] <= degrees[other] ? one : other;
        int anchor = mover == one ? other : one;
        PathSearchResult search = moveTo(mover, anchor);
        if (search == PathSearchResult.TOO_FAR) {
            search = moveTo(anchor, mover);
        }
        if (search == PathSearchResult.CLEAR) {
            absorb(sizes[one] < sizes[other] ? one : other, sizes[one] < sizes[other] ? other : one);
        }
        return search == PathSearchResult.CLEAR;
    }

    /** The clusters, numbered by stage and each after all that it needs. */
    NodeAssignment assignment() {
        int[] ordered = IntStream.range(0, clusterOf.length)
                .filter(node -> clusterOf[node] == node)
                .toArray();
        IntArrays.mergeSort(
                ordered,
                (left, right) -> dag.stage(left) != dag.stage(right)
                        ? Integer.compare(dag.stage(left), dag.stage(right))
                        : Long.compare(labels[left], labels[right]));
        int[] numbers = new int[clusterOf.length];
        for (int number = 0; number < count; number++) {
            for (int node = ordered[number]; node != NONE; node = nextMember[node]) {
                numbers[node] = number;
            }
        }
        return new NodeAssignment(numbers, count);
    }

    /** Gives the mover the anchor's label, if no path through a third cluster joins them. */
    private PathSearchResult moveTo(int mover, int anchor) {
        EdgeDirection direction = labels[mover] > labels[anchor] ? EdgeDirection.NEEDS : EdgeDirection.DEPENDENTS;
        long sign = direction == EdgeDirection.NEEDS ? -1 : 1;
        long room = LABEL_GAP;
        int steps = 0;
        int foundCount = 1;
        found[0] = mover;
        foundIn[mover] = ++searches;
        for (int next = 0; next < foundCount; next++) {
            for (int node = found[next]; node != NONE; node = nextMember[node]) {
                int end = dag.endEdge(node, direction);
                steps += 1 + end - dag.firstEdge(node, direction);
                if (steps > MAX_STEPS) {
                    return PathSearchResult.TOO_FAR;
                }
                for (int edge = dag.firstEdge(node, direction); edge < end; edge++) {
                    int reached = clusterOf[dag.neighbour(edge)];
                    long beyondAnchor = (labels[reached] - labels[anchor]) * sign;
                    if (beyondAnchor > 0) {
                        room = Math.min(room, beyondAnchor);
                    } else if (reached == anchor) {
                        if (next > 0) {
                            return PathSearchResult.CYCLE;
                        }
                    } else if (foundIn[reached] != searches) {
                        foundIn[reached] = searches;
                        found[foundCount++] = reached;
                    }
                }
            }
        }
        if (room < foundCount) {
            return PathSearchResult.TOO_FAR;
        }
        IntArrays.quickSort(
                found, 1, foundCount, (left, right) -> Long.compare(labels[left] * sign, labels[right] * sign));
        for (int at = 0; at < foundCount; at++) {
            labels[found[at]] = labels[anchor] + sign * at * (room / foundCount);
        }
        return PathSearchResult.CLEAR;
    }

    private void absorb(int absorbed, int kept) {
        int last = absorbed;
        for (int node = absorbed; node != NONE; node = nextMember[node]) {
            clusterOf[node] = kept;
            last = node;
        }
        nextMember[last] = nextMember[kept];
        nextMember[kept] = absorbed;
        sizes[kept] += sizes[absorbed];
        degrees[kept] += degrees[absorbed];
        count--;
    }
}
