package io.waveplan.graph;

import io.waveplan.planning.plan.WaveAssignment;
import java.util.stream.IntStream;

/** Finds the commonest of some numbers. */
public final class FlatArrays {
    private FlatArrays() {}

    /** Of equally common ones, the lowest; {@link WaveAssignment#NONE} if there are none. */
    public static int mostCommon(IntStream votes) {
        int[] sorted = votes.sorted().toArray();
        int winner = WaveAssignment.NONE;
        int most = 0;
        for (int start = 0, end = 1; end <= sorted.length; end++) {
            if (end == sorted.length || sorted[end] != sorted[start]) {
                winner = end - start > most ? sorted[start] : winner;
                most = Math.max(most, end - start);
                start = end;
            }
        }
        return winner;
    }
}
