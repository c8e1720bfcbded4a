package io.waveplan.planning;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Sends each block that has left its wave back, where the others now allow it. So no move remains that nothing forces.
 * The bands are held to where their blocks really are, which may be short of the ranges that were set aside for them.
 */
final class Homecoming {
    private final Placement placement;
    private final Dag dag;
    private final Bands bands;
    private final int[] firstOfBand;
    private final int[] lastOfBand;

    private Homecoming(Placement placement, Bands bands) {
        this.placement = placement;
        this.dag = placement.dag();
        this.bands = bands;
        firstOfBand = new int[bands.count()];
        lastOfBand = new int[bands.count()];
        Arrays.fill(firstOfBand, Integer.MAX_VALUE);
        IntStream.range(0, dag.nodeCount()).forEach(this::note);
    }

    /** Says whether any block has gone home. */
    static boolean run(Placement placement, Bands bands) {
        Homecoming homecoming = new Homecoming(placement, bands);
        int[] home = placement.homes().slotOf();
        int[] away = IntStream.range(0, home.length)
                .filter(block -> home[block] != Slots.NONE
                        && home[block] != placement.slotOf(block)
                        && !placement.windows().isPinned(block))
                .toArray();
        // Each return can make way for another, from either side.
        boolean any = false;
        boolean returned = away.length > 0;
        while (returned) {
            returned = false;
            for (int at = 0; at < 2 * away.length; at++) {
                int block = away[Math.min(at, 2 * away.length - 1 - at)];
                returned |= homecoming.tryReturn(block, home[block]);
            }
            homecoming = returned ? new Homecoming(placement, bands) : homecoming;
            any |= returned;
        }
        return any;
    }

    private boolean tryReturn(int block, int home) {
        boolean possible = placement.slotOf(block) != home
                && placement.fits(block, home)
                && isInTurn(dag.stage(block), home)
                && dag.neighbours(block, Side.NEEDS).allMatch(needed -> placement.slotOf(needed) <= home)
                && dag.neighbours(block, Side.USERS).allMatch(user -> placement.slotOf(user) >= home);
        if (possible) {
            placement.put(block, home);
            note(block);
        }
        return possible;
    }

    /** A segment has few bands. */
    private boolean isInTurn(int stage, int slot) {
        int segment = bands.segmentOfStage(stage);
        boolean inTurn = placement.homes().segments()[Slots.waveAt(slot)] == segment;
        for (int band = bands.bandOfStage()[stage] - 1; band >= 0 && bands.segmentOfBand()[band] == segment; band--) {
            inTurn &= lastOfBand[band] <= slot;
        }
        for (int band = bands.lastBandOfStage()[stage] + 1;
                band < bands.count() && bands.segmentOfBand()[band] == segment;
                band++) {
            inTurn &= firstOfBand[band] >= slot;
        }
        return inTurn;
    }

    private void note(int block) {
        int first = bands.bandOfStage()[dag.stage(block)];
        int last = bands.lastBandOfStage()[dag.stage(block)];
        firstOfBand[first] = Math.min(firstOfBand[first], placement.slotOf(block));
        lastOfBand[last] = Math.max(lastOfBand[last], placement.slotOf(block));
    }
}
