package io.waveplan.intake;

import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.InvalidInputException.Code;
import java.util.Locale;
import tools.jackson.core.StreamReadConstraints;

/**
 * The most that one input may hold.
 *
 * @param unpackedBytes the bytes of all archives' entries together
 * @param archiveDepth how many archives may lie inside each other
 * @param entry the bounds on any one registry entry, manifest node or row
 */
public record Limits(long unpackedBytes, int archiveDepth, int units, int edges, OfEntry entry, Meter meter) {
    public static final Limits DEFAULT = new Limits(8L << 30, 5, 2_000_000, 20_000_000);

    /**
     * Bounds what a parser holds before any count shows it.
     *
     * @param valueLength the characters of one string or cell
     */
    public record OfEntry(long bytes, int valueLength, int jsonDepth) {
        static final OfEntry DEFAULT = new OfEntry(64 << 20, 4_000_000, 200);

        public StreamReadConstraints forJson() {
            return StreamReadConstraints.builder()
                    .maxStringLength(valueLength)
                    .maxNestingDepth(jsonDepth)
                    .build();
        }

        /** Words a parser's refusal of a file. */
        public InvalidInputException exceededIn(String file) {
            return InvalidInputException.inFile(
                    Code.LIMIT_EXCEEDED,
                    file,
                    String.format(
                            Locale.ROOT,
                            "an entry or row is past a limit: %,d bytes (entry-size), %,d characters in a value (value-length),"
                                    + " or %,d levels (json-depth). Look for a quote that isn't closed, or shorten it.",
                            bytes,
                            valueLength,
                            jsonDepth));
        }
    }

    /** Follows how much memory the reading takes, on the thread that reads. Each method may throw to stop it. */
    public interface Meter {
        Meter NONE = new Meter() {};

        default void counted(int units, int edges) {}

        /** Told before a reader takes memory that goes with no count. */
        default void willHold(long bytes) {}

        /** Told for each file, and each piece of a large one. */
        default void stillReading() {}
    }

    public Limits(long unpackedBytes, int archiveDepth, int units, int edges) {
        this(unpackedBytes, archiveDepth, units, edges, OfEntry.DEFAULT, Meter.NONE);
    }

    public Limits meteredBy(Meter given) {
        return new Limits(unpackedBytes, archiveDepth, units, edges, entry, given);
    }

    /** Refuses an estate that has outgrown the limits. */
    public void check(int unitCount, int edgeCount) {
        require(unitCount, units, "units", "objects");
        require(edgeCount, edges, "dependencies", "edges");
        meter.counted(unitCount, edgeCount);
    }

    void checkUnpacked(long bytes) {
        require(bytes, unpackedBytes, "bytes once unpacked", "unpacked-size");
    }

    void checkDepth(int depth) {
        require(depth, archiveDepth, "archives inside each other", "archive-depth");
    }

    private static void require(long count, long limit, String what, String name) {
        if (count > limit) {
            throw InvalidInputException.of(
                    Code.LIMIT_EXCEEDED,
                    String.format(
                            Locale.ROOT,
                            "The input holds more than %,d %s, which is the limit (%s).",
                            limit,
                            what,
                            name));
        }
    }
}
