package io.waveplan.planning;

/** The first and the last slot of each band. Two bands of one segment meet where the fewest objects have to move. */
record BandRanges(int[] first, int[] last) {
    static BandRanges of(Bands bands, Blocks blocks, Homes homes) {
        BandRanges ranges = new BandRanges(new int[bands.count()], new int[bands.count()]);

        int[] segments = bands.segmentOfBand();
        int wavesPassed = 0;
        for (int band = 0; band < bands.count(); band++) {
            ranges.first[band] = band == 0 ? 0 : ranges.last[band - 1];
            while (wavesPassed < homes.segments().length && homes.segments()[wavesPassed] <= segments[band]) {
                wavesPassed++;
            }
            int end = Slots.gapBefore(wavesPassed);

            boolean endsSegment = band + 1 == bands.count() || segments[band + 1] != segments[band];
            ranges.last[band] = endsSegment
                    ? end
                    : boundary(band, ranges.soonestEnd(band, bands, blocks), end, bands, blocks.dag(), homes);
        }
        return ranges;
    }

    /** The bands that start in one wave have to reach the gap after it, unless it holds them all. */
    private int soonestEnd(int band, Bands bands, Blocks blocks) {
        Weights.Loads load = blocks.weights().emptyLoads(1);
        for (int block = 0; block < blocks.dag().nodeCount(); block++) {
            int other = bands.bandOfStage()[blocks.dag().stage(block)];
            if (other <= band && first[other] == first[band]) {
                load.add(0, block);
            }
        }
        return first[band] + (load.isOver(0) && !Slots.isGap(first[band]) ? 1 : 0);
    }

    /** Of equally good slots it takes a gap, in which either band can grow without moving the other. */
    private static int boundary(int band, int soonest, int end, Bands bands, Dag dag, Homes homes) {
        long[] change = new long[homes.slots().count() + 1];
        for (int block = 0; block < dag.nodeCount(); block++) {
            int home = homes.slotOf()[block];
            if (home != Slots.NONE && bands.lastBandOfStage()[dag.stage(block)] <= band) {
                change[home] -= homes.worth()[block];
            } else if (home != Slots.NONE && bands.bandOfStage()[dag.stage(block)] > band) {
                change[home + 1] += homes.worth()[block];
            }
        }
        int best = end;
        long least = Long.MAX_VALUE;
        long moved = 0;
        for (int slot = 0; slot <= end; slot++) {
            moved += change[slot];
            long cost = 2 * moved + (Slots.isGap(slot) ? 0 : 1);
            if (slot >= soonest && !homes.slots().isClosed(slot) && cost < least) {
                best = slot;
                least = cost;
            }
        }
        return best;
    }
}
