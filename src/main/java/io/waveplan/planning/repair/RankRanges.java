package io.waveplan.planning.repair;

import io.waveplan.planning.partition.Condensation;
import io.waveplan.planning.partition.WeightedDag;
import io.waveplan.planning.problem.NodeWeights;
import io.waveplan.planning.problem.PrecedenceRanks;

/** The first and the last slot of each band. Two bands of one segment meet where the fewest objects have to move. */
record RankRanges(int[] first, int[] last) {
    static RankRanges of(PrecedenceRanks ranks, Condensation condensation, BaselineSlots baseline) {
        RankRanges ranges = new RankRanges(new int[ranks.count()], new int[ranks.count()]);

        int[] segments = ranks.segmentOfBand();
        int wavesPassed = 0;
        for (int band = 0; band < ranks.count(); band++) {
            ranges.first[band] = band == 0 ? 0 : ranges.last[band - 1];
            while (wavesPassed < baseline.segments().length && baseline.segments()[wavesPassed] <= segments[band]) {
                wavesPassed++;
            }
            int end = WaveSlots.gapBefore(wavesPassed);

            boolean endsSegment = band + 1 == ranks.count() || segments[band + 1] != segments[band];
            ranges.last[band] = endsSegment
                    ? end
                    : boundary(
                            band,
                            ranges.soonestEnd(band, ranks, condensation),
                            end,
                            ranks,
                            condensation.dag(),
                            baseline);
        }
        return ranges;
    }

    /** The bands that start in one wave have to reach the gap after it, unless it holds them all. */
    private int soonestEnd(int band, PrecedenceRanks ranks, Condensation condensation) {
        NodeWeights.WaveLoads load = condensation.weights().emptyLoads(1);
        for (int block = 0; block < condensation.dag().nodeCount(); block++) {
            int other = ranks.bandOfStage()[condensation.dag().stage(block)];
            if (other <= band && first[other] == first[band]) {
                load.add(0, block);
            }
        }
        return first[band] + (load.isOver(0) && !WaveSlots.isGap(first[band]) ? 1 : 0);
    }

    /** Of equally good slots it takes a gap, in which either band can grow without moving the other. */
    private static int boundary(
            int band, int soonest, int end, PrecedenceRanks ranks, WeightedDag dag, BaselineSlots baseline) {
        long[] change = new long[baseline.slots().count() + 1];
        for (int block = 0; block < dag.nodeCount(); block++) {
            int home = baseline.slotOf()[block];
            if (home != WaveSlots.NONE && ranks.lastBandOfStage()[dag.stage(block)] <= band) {
                change[home] -= baseline.worth()[block];
            } else if (home != WaveSlots.NONE && ranks.bandOfStage()[dag.stage(block)] > band) {
                change[home + 1] += baseline.worth()[block];
            }
        }
        int best = end;
        long least = Long.MAX_VALUE;
        long moved = 0;
        for (int slot = 0; slot <= end; slot++) {
            moved += change[slot];
            long cost = 2 * moved + (WaveSlots.isGap(slot) ? 0 : 1);
            if (slot >= soonest && !baseline.slots().isClosed(slot) && cost < least) {
                best = slot;
                least = cost;
            }
        }
        return best;
    }
}
