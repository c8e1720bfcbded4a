package io.waveplan.planning.cycles;

import io.waveplan.graph.EdgeDirection;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * Orders a graph that has loops so that the unmet needs weigh little: the greedy method of Eades, Lin and Smyth (1993),
 * with weights. A node that needs nothing more goes next from the front, one that nothing more needs goes next from
 * the back, and otherwise the one that is needed most and needs least is taken. O(m log m); ties go to the lower node.
 */
final class GreedyFeedbackArcSet {
    private static final int UNPLACED = -1;
    private static final long LAST_RESORT = Long.MAX_VALUE / 2;

    private final BidirectionalGraph graph;
    private final IntUnaryOperator weight;
    private final IntPredicate hard;
    private final int[] positions;
    private final long[] openNeeds;
    private final long[] openDependents;
    private final int[] openHardNeeds;
    private final IntArrayList forced = new IntArrayList();
    private final PriorityQueue<CandidateNode> candidates =
            new PriorityQueue<>(Comparator.comparingLong(CandidateNode::cost).thenComparingInt(CandidateNode::node));

    private record CandidateNode(long cost, int node) {}

    private GreedyFeedbackArcSet(BidirectionalGraph graph, IntUnaryOperator weight, IntPredicate hard) {
        this.graph = graph;
        this.weight = weight;
        this.hard = hard;
        positions = new int[graph.nodeCount()];
        openNeeds = new long[graph.nodeCount()];
        openDependents = new long[graph.nodeCount()];
        openHardNeeds = new int[graph.nodeCount()];
        Arrays.fill(positions, UNPLACED);
        for (int edge = 0; edge < graph.edgeCount(); edge++) {
            openNeeds[graph.dependent(edge)] += weight.applyAsInt(edge);
            openDependents[graph.needed(edge)] += weight.applyAsInt(edge);
            openHardNeeds[graph.dependent(edge)] += hard.test(edge) ? 1 : 0;
        }
    }

    /**
     * Each node's position in the order.
     *
     * @param hard the needs that stay unmet only when every node that is left has one
     */
    static int[] positions(BidirectionalGraph graph, IntUnaryOperator weight, IntPredicate hard) {
        return new GreedyFeedbackArcSet(graph, weight, hard).placeAll();
    }

    private int[] placeAll() {
        IntStream.range(0, positions.length).forEach(this::offer);
        int front = 0;
        int back = positions.length - 1;
        while (front <= back) {
            int node = forced.isEmpty() ? cheapest() : forced.popInt();
            if (positions[node] == UNPLACED) {
                positions[node] = openDependents[node] == 0 && openNeeds[node] > 0 ? back-- : front++;
                release(node, EdgeDirection.NEEDS, openDependents);
                release(node, EdgeDirection.DEPENDENTS, openNeeds);
            }
        }
        return positions;
    }

    private int cheapest() {
        CandidateNode candidate = candidates.remove();
        while (candidate.cost != cost(candidate.node)) {
            candidate = candidates.remove();
        }
        return candidate.node;
    }

    private void release(int node, EdgeDirection direction, long[] open) {
        for (int index = 0; index < graph.degree(node, direction); index++) {
            int edge = graph.edge(node, direction, index);
            int other = graph.farEnd(edge, direction);
            if (positions[other] == UNPLACED) {
                open[other] -= weight.applyAsInt(edge);
                openHardNeeds[other] -= direction == EdgeDirection.DEPENDENTS && hard.test(edge) ? 1 : 0;
                offer(other);
            }
        }
    }

    private void offer(int node) {
        if (openNeeds[node] == 0 || openDependents[node] == 0) {
            forced.push(node);
        } else {
            candidates.add(new CandidateNode(cost(node), node));
        }
    }

    private long cost(int node) {
        return openNeeds[node] - openDependents[node] + (openHardNeeds[node] > 0 ? LAST_RESORT : 0);
    }
}
