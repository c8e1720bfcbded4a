package io.waveplan.graph;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Small operations on the int arrays that stand for maps from nodes. */
public final class FlatArrays {
    private FlatArrays() {}

    public static int[] filled(int length, int value) {
        int[] array = new int[length];
        Arrays.fill(array, value);
        return array;
    }

    /** The numbers below the count that pass the test. */
    public static BitSet where(int count, IntPredicate test) {
        return IntStream.range(0, count).filter(test).collect(BitSet::new, BitSet::set, BitSet::or);
    }

    /** Turns an order into each node's position in it, and back. */
    public static int[] inverse(int[] permutation) {
        int[] inverse = new int[permutation.length];
        for (int index = 0; index < permutation.length; index++) {
            inverse[permutation[index]] = index;
        }
        return inverse;
    }

    /** Of equally common values, the lowest. */
    public static int mostCommon(IntStream values, int ifEmpty) {
        int[] sorted = values.sorted().toArray();
        int winner = ifEmpty;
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
