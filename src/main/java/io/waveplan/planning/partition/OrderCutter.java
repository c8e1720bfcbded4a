package io.waveplan.planning.partition;

import io.waveplan.graph.Digraph;
import io.waveplan.planning.problem.NodeWeights;
import io.waveplan.planning.problem.Stage;
import java.util.Arrays;
import java.util.List;

/**
 * Cuts an order into waves by dynamic programming (Kernighan, 1971). Of all cuttings it takes the one with, in this
 * order: the fewest waves in stages that ask for it, the fewest waves under the minimum, and the fewest short edges
 * cut. Two sliding-window minima make it O(n + m) for any wave size.
 */
final class OrderCutter {
    private final WeightedDag dag;
    private final List<Stage> stages;
    private final int[] order;
    private final int[] objectsBefore;

    /** The cost of the best cutting up to a position, with that of starting a wave there. */
    private final long[] ruleCost;

    private final long[] edgeCost;
    private final int[] waveStart;

    private OrderCutter(WeightedDag dag, List<Stage> stages, NodeAssignment proposal, NodeWeights weights) {
        this.dag = dag;
        this.stages = stages;
        order = proposal.members().targets();
        objectsBefore = new int[order.length + 1];
        ruleCost = new long[order.length + 1];
        edgeCost = new long[order.length + 1];
        waveStart = new int[order.length + 1];
        for (int at = 0; at < order.length; at++) {
            objectsBefore[at + 1] = objectsBefore[at] + dag.size(order[at]);
        }
        priceCuts(proposal);
        chooseCuts(weights.emptyLoads(1));
    }

    /**
     * Cuts the order that a proposal gives: its groups one after another, each in node order. The proposal's own cuts
     * are kept where nothing is gained by moving them.
     */
    static NodeAssignment cut(WeightedDag dag, List<Stage> stages, NodeAssignment proposal) {
        return new OrderCutter(dag, stages, proposal, NodeWeights.NO_LIMITS).waves();
    }

    /** Like {@link #cut}, under every limit, and as a graph from each wave to its nodes in the order that was cut. */
    static Digraph finalCut(WeightedDag dag, List<Stage> stages, NodeAssignment proposal, NodeWeights weights) {
        OrderCutter cutter = new OrderCutter(dag, stages, proposal, weights);
        NodeAssignment waves = cutter.waves();
        Digraph.Builder members = new Digraph.Builder(waves.groupCount());
        Arrays.stream(cutter.order).forEach(node -> members.add(waves.groupOf()[node], node));
        return members.build();
    }

    /** An edge that is longer than a wave is cut wherever the cuts are, so it is free. */
    private void priceCuts(NodeAssignment proposal) {
        int[] positions = new int[order.length];
        for (int at = 0; at < order.length; at++) {
            int node = order[at];
            positions[node] = at;
            for (int edge = dag.firstEdge(node); edge < dag.firstDependent(node); edge++) {
                int from = positions[dag.neighbour(edge)];
                if (objectsBefore[at + 1] - objectsBefore[from] <= stageAt(at).maxSize()) {
                    edgeCost[from + 1] += 2L * dag.weight(edge);
                    edgeCost[at + 1] -= 2L * dag.weight(edge);
                }
            }
        }
        long crossing = 0;
        for (int at = 1; at < order.length; at++) {
            crossing += edgeCost[at];
            boolean proposed = proposal.groupOf()[order[at]] != proposal.groupOf()[order[at - 1]];
            edgeCost[at] = crossing + (proposed ? -1 : 1);
        }
    }

    private void chooseCuts(NodeWeights.WaveLoads longest) {
        long unwantedWave = order.length + 1L;
        SlidingMinimum anySize = new SlidingMinimum();
        SlidingMinimum fullSize = new SlidingMinimum();
        int earliest = 0;
        int nextFull = 0;
        for (int end = 1; end <= order.length; end++) {
            int last = end - 1;
            Stage stage = stageAt(last);
            boolean starts = last > 0 && stage.startsWave() && dag.stage(order[last]) != dag.stage(order[last - 1]);
            longest.add(0, order[last]);
            // A node above the maximum is a wave by itself.
            while (earliest < last
                    && (starts
                            || objectsBefore[end] - objectsBefore[earliest] > stage.maxSize()
                            || longest.isOver(0))) {
                longest.remove(0, order[earliest++]);
            }
            ruleCost[last] += stage.fewestWaves() ? unwantedWave : 0;
            anySize.add(last);
            while (nextFull < end && objectsBefore[end] - objectsBefore[nextFull] >= stage.minSize()) {
                fullSize.add(nextFull++);
            }
            int small = anySize.best(earliest);
            int full = fullSize.best(earliest);
            boolean takeFull = full >= 0 && !isCheaper(ruleCost[small] + 1, edgeCost[small], full);
            waveStart[end] = takeFull ? full : small;
            ruleCost[end] = ruleCost[waveStart[end]] + (takeFull ? 0 : 1);
            edgeCost[end] += edgeCost[waveStart[end]];
        }
    }

    private NodeAssignment waves() {
        int count = 0;
        for (int end = order.length; end > 0; end = waveStart[end]) {
            count++;
        }
        int[] waveOf = new int[order.length];
        int wave = count;
        for (int end = order.length; end > 0; end = waveStart[end]) {
            wave--;
            for (int at = waveStart[end]; at < end; at++) {
                waveOf[order[at]] = wave;
            }
        }
        return new NodeAssignment(waveOf, count);
    }

    private Stage stageAt(int position) {
        return stages.get(dag.stage(order[position]));
    }

    private boolean isCheaper(long rules, long edges, int than) {
        return rules != ruleCost[than] ? rules < ruleCost[than] : edges < edgeCost[than];
    }

    /** The cheapest of a sliding range of positions, by a monotone queue. Of equals it keeps the latest. */
    private final class SlidingMinimum {
        private final int[] queue = new int[order.length];
        private int head;
        private int tail;

        void add(int position) {
            while (tail > head && !isCheaper(ruleCost[queue[tail - 1]], edgeCost[queue[tail - 1]], position)) {
                tail--;
            }
            queue[tail++] = position;
        }

        /** The cheapest position from the given one on; -1 if there is none. */
        int best(int earliest) {
            while (head < tail && queue[head] < earliest) {
                head++;
            }
            return head < tail ? queue[head] : -1;
        }
    }
}
