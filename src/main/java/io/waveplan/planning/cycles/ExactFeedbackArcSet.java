package io.waveplan.planning.cycles;

import java.util.function.IntToLongFunction;

/**
 * The order of a small graph whose unmet needs cost least, by dynamic programming over the sets of nodes that are
 * placed (Lawler, 1964). O(2^n * n), as the cost of a node's needs in a set is looked up by its two halves.
 */
final class ExactFeedbackArcSet {
    static final int MAX_NODES = 16;

    private static final int HALF = MAX_NODES / 2;
    private static final int HALF_MASK = (1 << HALF) - 1;

    private ExactFeedbackArcSet() {}

    /** Each node's position. Of equal orders it takes the one with the lowest nodes first. */
    static int[] positions(BidirectionalGraph graph, IntToLongFunction cost) {
        int count = graph.nodeCount();
        long[][][] unmet = new long[count][2][1 << HALF];
        for (int edge = 0; edge < graph.edgeCount(); edge++) {
            long[] half = unmet[graph.dependent(edge)][graph.needed(edge) / HALF];
            for (int set = 0; set <= HALF_MASK; set++) {
                half[set] += (set >> (graph.needed(edge) % HALF) & 1) * cost.applyAsLong(edge);
            }
        }
        long[] least = new long[1 << count];
        byte[] first = new byte[1 << count];
        for (int open = 1; open < least.length; open++) {
            least[open] = Long.MAX_VALUE;
            for (int rest = open; rest != 0; rest &= rest - 1) {
                int node = Integer.numberOfTrailingZeros(rest);
                long total =
                        unmet[node][0][open & HALF_MASK] + unmet[node][1][open >> HALF] + least[open ^ (1 << node)];
                if (total < least[open]) {
                    least[open] = total;
                    first[open] = (byte) node;
                }
            }
        }
        int[] positions = new int[count];
        for (int position = 0, open = least.length - 1; open != 0; open ^= 1 << first[open]) {
            positions[first[open]] = position++;
        }
        return positions;
    }
}
