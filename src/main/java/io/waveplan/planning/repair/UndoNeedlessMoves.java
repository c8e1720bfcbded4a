package io.waveplan.planning.repair;

import io.waveplan.graph.EdgeDirection;
import io.waveplan.planning.partition.WeightedDag;
import io.waveplan.planning.problem.PrecedenceRanks;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Sends each block that has left its wave back, where the others now allow it. So no move remains that nothing forces.
 * The bands are held to where their blocks really are, which may be short of the ranges that were set aside for them.
 */
final class UndoNeedlessMoves {
    private final SlotPlacement placement;
    private final WeightedDag dag;
    private final PrecedenceRanks ranks;
    private final int[] firstOfBand;
    private final int[] lastOfBand;

    private UndoNeedlessMoves(SlotPlacement placement, PrecedenceRanks ranks) {
        this.placement = placement;
        this.dag = placement.dag();
        this.ranks = ranks;
        firstOfBand = new int[ranks.count()];
        lastOfBand = new int[ranks.count()];
        Arrays.fill(firstOfBand, Integer.MAX_VALUE);
        IntStream.range(0, dag.nodeCount()).forEach(this::note);
    }

    /** Says whether any block has gone home. */
    static boolean run(SlotPlacement placement, PrecedenceRanks ranks) {
        UndoNeedlessMoves undo = new UndoNeedlessMoves(placement, ranks);
        int[] home = placement.homes().slotOf();
        int[] away = IntStream.range(0, home.length)
                .filter(block -> home[block] != WaveSlots.NONE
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
                returned |= undo.tryReturn(block, home[block]);
            }
            undo = returned ? new UndoNeedlessMoves(placement, ranks) : undo;
            any |= returned;
        }
        return any;
    }

    private boolean tryReturn(int block, int home) {
        boolean possible = placement.slotOf(block) != home
                && placement.fits(block, home)
                && isInTurn(dag.stage(block), home)
                && dag.neighbours(block, EdgeDirection.NEEDS).allMatch(needed -> placement.slotOf(needed) <= home)
                && dag.neighbours(block, EdgeDirection.DEPENDENTS).allMatch(user -> placement.slotOf(user) >= home);
        if (possible) {
            placement.put(block, home);
            note(block);
        }
        return possible;
    }

    /** A segment has few bands. */
    private boolean isInTurn(int stage, int slot) {
        int segment = ranks.segmentOfStage(stage);
        boolean inTurn = placement.homes().segments()[WaveSlots.waveAt(slot)] == segment;
        for (int band = ranks.bandOfStage()[stage] - 1; band >= 0 && ranks.segmentOfBand()[band] == segment; band--) {
            inTurn &= lastOfBand[band] <= slot;
        }
        for (int band = ranks.lastBandOfStage()[stage] + 1;
                band < ranks.count() && ranks.segmentOfBand()[band] == segment;
                band++) {
            inTurn &= firstOfBand[band] >= slot;
        }
        return inTurn;
    }

    private void note(int block) {
        int first = ranks.bandOfStage()[dag.stage(block)];
        int last = ranks.lastBandOfStage()[dag.stage(block)];
        firstOfBand[first] = Math.min(firstOfBand[first], placement.slotOf(block));
        lastOfBand[last] = Math.max(lastOfBand[last], placement.slotOf(block));
    }
}
