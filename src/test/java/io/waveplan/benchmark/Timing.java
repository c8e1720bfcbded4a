package io.waveplan.benchmark;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Times pieces of work side by side: each round runs them all, so that a drifting machine slows all alike. */
final class Timing {
    private static final Duration WARM_UP = Duration.ofSeconds(2);
    private static final Duration MEASURING = Duration.ofSeconds(2);
    private static final int LEAST_ROUNDS = 3;

    @FunctionalInterface
    interface Work {
        void run() throws IOException;
    }

    private Timing() {}

    /** The median time of each piece in milliseconds, after warming up. */
    static double[] medians(Work... pieces) throws IOException {
        rounds(pieces, 1, WARM_UP);
        List<double[]> rounds = rounds(pieces, LEAST_ROUNDS, MEASURING);
        return IntStream.range(0, pieces.length)
                .mapToDouble(piece -> median(
                        rounds.stream().mapToDouble(round -> round[piece]).toArray()))
                .toArray();
    }

    static double once(Work work) throws IOException {
        long start = System.nanoTime();
        work.run();
        return (System.nanoTime() - start) / 1e6;
    }

    static double median(double[] values) {
        return Arrays.stream(values).sorted().toArray()[values.length / 2];
    }

    private static List<double[]> rounds(Work[] pieces, int least, Duration duration) throws IOException {
        List<double[]> rounds = new ArrayList<>();
        long start = System.nanoTime();
        while (rounds.size() < least || System.nanoTime() - start < duration.toNanos()) {
            double[] round = new double[pieces.length];
            for (int piece = 0; piece < pieces.length; piece++) {
                round[piece] = once(pieces[piece]);
            }
            rounds.add(round);
        }
        return rounds;
    }
}
