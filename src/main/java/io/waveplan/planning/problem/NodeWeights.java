package io.waveplan.planning.problem;

import static java.util.Objects.requireNonNullElse;

import io.waveplan.estate.Volume;
import io.waveplan.graph.Digraph;
import io.waveplan.planning.options.PlanOptions;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;

/**
 * What each node weighs against each limit of a wave: objects, and bytes and effort where those are limited. An unknown
 * figure weighs nothing. The weights are whole numbers in doubles, so sums are exact up to 9 petabytes and never wrap.
 */
public final class NodeWeights {
    public static final NodeWeights NO_LIMITS = new NodeWeights(new double[0], new double[0][]);

    /** Effort is counted in millionths, so that 0.1 and 0.2 hours fit a limit of 0.3. */
    private static final double TICKS_PER_HOUR = 1e6;

    private final double[] limits;
    private final double[][] weights;

    private NodeWeights(double[] limits, double[][] weights) {
        this.limits = limits;
        this.weights = weights;
    }

    public static NodeWeights of(List<Volume> objects, PlanOptions options) {
        NodeWeights weights = NO_LIMITS.withLimit(options.maxSize(), objects, volume -> 1);
        Long bytes = options.maxBytes();
        Double hours = options.maxEffortHours();
        if (bytes != null) {
            weights = weights.withLimit(
                    bytes.doubleValue(),
                    objects,
                    volume -> requireNonNullElse(volume.bytes(), 0L).doubleValue());
        }
        return hours == null
                ? weights
                : weights.withLimit(
                        Math.max(1, ticks(hours)),
                        objects,
                        volume -> ticks(requireNonNullElse(volume.effortHours(), 0d)));
    }

    /** Whether there is a limit besides the number of objects. */
    public boolean hasSeveralLimits() {
        return limits.length > 1;
    }

    /** The weights of groups, from a graph of each group to its nodes. */
    public NodeWeights ofGroups(Digraph members) {
        double[][] sums = new double[limits.length][members.nodeCount()];
        for (int limit = 0; limit < limits.length; limit++) {
            for (int group = 0; group < members.nodeCount(); group++) {
                for (int at = members.firstEdge(group); at < members.endEdge(group); at++) {
                    sums[limit][group] += weights[limit][members.target(at)];
                }
            }
        }
        return new NodeWeights(limits, sums);
    }

    /** The largest part of any limit that the node takes: above 1 if it exceeds one. */
    public double largestShare(int node) {
        double share = 0;
        for (int limit = 0; limit < limits.length; limit++) {
            share = Math.max(share, weights[limit][node] / limits[limit]);
        }
        return share;
    }

    public WaveLoads emptyLoads(int waveCount) {
        return new WaveLoads(waveCount);
    }

    private NodeWeights withLimit(double limit, List<Volume> objects, ToDoubleFunction<Volume> weight) {
        double[] ofObjects = objects.stream().mapToDouble(weight).toArray();
        return new NodeWeights(ArrayUtils.add(limits, limit), ArrayUtils.add(weights, ofObjects));
    }

    private static double ticks(double hours) {
        return Math.rint(hours * TICKS_PER_HOUR);
    }

    /** How full some waves are. A node above a limit fits a wave by itself. */
    public final class WaveLoads {
        private final double[][] sums;
        private final int[] nodeCounts;

        private WaveLoads(int waveCount) {
            sums = new double[limits.length][waveCount];
            nodeCounts = new int[waveCount];
        }

        public void add(int wave, int node) {
            change(wave, node, 1);
        }

        public void remove(int wave, int node) {
            change(wave, node, -1);
        }

        public int nodeCount(int wave) {
            return nodeCounts[wave];
        }

        public int objectCount(int wave) {
            return (int) sums[0][wave];
        }

        public boolean hasRoom(int wave, int node) {
            for (int limit = 0; limit < limits.length && nodeCounts[wave] > 0; limit++) {
                if (sums[limit][wave] + weights[limit][node] > limits[limit]) {
                    return false;
                }
            }
            return true;
        }

        public boolean hasRoomForAll(int wave, IntStream nodes) {
            WaveLoads more = new WaveLoads(1);
            nodes.forEach(node -> more.add(0, node));
            return IntStream.range(0, limits.length)
                    .allMatch(limit -> sums[limit][wave] + more.sums[limit][0] <= limits[limit]);
        }

        /** Whether it has to shed a node. */
        public boolean isOver(int wave) {
            for (int limit = 0; limit < limits.length && nodeCounts[wave] > 1; limit++) {
                if (sums[limit][wave] > limits[limit]) {
                    return true;
                }
            }
            return false;
        }

        /** How much of the wave's excess would go with the node: from 0 to 1 for each limit that is exceeded. */
        public double excessRemoved(int wave, int node) {
            double removed = 0;
            for (int limit = 0; limit < limits.length; limit++) {
                double excess = sums[limit][wave] - limits[limit];
                removed += excess > 0 ? Math.min(1, weights[limit][node] / excess) : 0;
            }
            return removed;
        }

        private void change(int wave, int node, int sign) {
            nodeCounts[wave] += sign;
            for (int limit = 0; limit < limits.length; limit++) {
                sums[limit][wave] += sign * weights[limit][node];
            }
        }
    }
}
