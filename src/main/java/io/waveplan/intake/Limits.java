package io.waveplan.intake;

import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.InvalidInputException.Code;
import java.util.Locale;
import org.apache.commons.lang3.Strings;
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

        /** Refuses something that is too large, such as {@code "an entry"}. */
        public InvalidInputException tooLarge(String file, String what) {
            return past(file, what + " has more than", bytes, "bytes", "entry-size", "Shorten or split it.");
        }

        public InvalidInputException valueTooLong(String file) {
            String advice = "Look for a quote that isn't closed, or shorten it.";
            return past(file, "a value has more than", valueLength, "characters", "value-length", advice);
        }

        /** Words the refusal of a JSON or CSV parser. They tell their limits apart only in their messages. */
        public InvalidInputException refusedByParser(String file, String message) {
            if (message.contains("nesting depth")) {
                return past(file, "it is nested more than", jsonDepth, "levels deep", "json-depth", "Flatten it.");
            }
            if (message.contains("record size")) {
                return tooLarge(file, "a row");
            }
            if (Strings.CS.containsAny(message, "String value length", "field size", "buffer size")) {
                return valueTooLong(file);
            }
            String cause = message.replaceFirst(", from `[^`]*`", "");
            return InvalidInputException.inFile(
                    Code.LIMIT_EXCEEDED, file, "it is past a limit of the parser: " + cause + ". Correct the file.");
        }

        private static InvalidInputException past(
                String file, String cause, long limit, String unit, String name, String advice) {
            return InvalidInputException.inFile(
                    Code.LIMIT_EXCEEDED,
                    file,
                    String.format(
                            Locale.ROOT, "%s %,d %s, which is the limit (%s). %s", cause, limit, unit, name, advice));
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
