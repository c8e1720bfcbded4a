package io.waveplan.planning;

import java.util.stream.IntStream;

/** Finds the commonest of some numbers. */
final class Majority {
    private Majority() {}

    /** Of equally common ones, the lowest; {@link Places#NONE} if there are none. */
    static int of(IntStream votes) {
        int[] sorted = votes.sorted().toArray();
        int winner = Places.NONE;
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
