package io.waveplan.intake;

import io.waveplan.estate.InvalidInputException;
import java.util.Locale;

/**
 * The most that one input may hold.
 *
 * @param unpackedBytes the bytes of all archives' entries together
 * @param archiveDepth how many archives may lie inside each other
 */
public record Limits(long unpackedBytes, int archiveDepth, int units, int edges, Meter meter) {
    public interface Meter {
        default void counted(int units, int edges) {}

        default void willHold(long bytes) {}

        default void stillReading() {}
    }

    public Limits(long unpackedBytes, int archiveDepth, int units, int edges) {
        this(unpackedBytes, archiveDepth, units, edges, new Meter() {});
    }

    public Limits meteredBy(Meter given) {
        return new Limits(unpackedBytes, archiveDepth, units, edges, given);
    }

    public static final Limits DEFAULT = new Limits(8L << 30, 5, 2_000_000, 20_000_000);

    /** Refuses an estate that has outgrown the limits. */
    public void check(int unitCount, int edgeCount) {
        require(unitCount, units, "units");
        require(edgeCount, edges, "dependencies");
        meter.counted(unitCount, edgeCount);
    }

    void checkUnpacked(long bytes) {
        require(bytes, unpackedBytes, "bytes once unpacked");
    }

    void checkDepth(int depth) {
        require(depth, archiveDepth, "archives inside each other");
    }

    private static void require(long count, long limit, String what) {
        if (count > limit) {
            throw InvalidInputException.of(
                    InvalidInputException.Code.LIMIT_EXCEEDED,
                    String.format(Locale.ROOT, "The input holds more than %,d %s, which is the limit.", limit, what));
        }
    }
}
