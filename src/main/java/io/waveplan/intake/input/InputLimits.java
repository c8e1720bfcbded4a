package io.waveplan.intake.input;

import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.InvalidInputException.InputFault;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.util.Locale;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.Strings;
import tools.jackson.core.StreamReadConstraints;

/**
 * The most that one input may hold.
 *
 * @param unpackedBytes the bytes of all archives' entries together
 * @param archiveDepth how many archives may lie inside each other
 * @param entry the bounds on any one registry entry, manifest node or row
 */
public record InputLimits(
        long unpackedBytes, int archiveDepth, int units, int edges, EntryLimits entry, MemoryMeter meter) {
    public static final InputLimits DEFAULT = new InputLimits(8L << 30, 5, 2_000_000, 20_000_000);

    /**
     * Bounds what a parser holds before any count shows it.
     *
     * @param valueLength the characters of one string or cell
     */
    public record EntryLimits(long bytes, int valueLength, int jsonDepth) {
        static final EntryLimits DEFAULT = new EntryLimits(64 << 20, 4_000_000, 200);

        public StreamReadConstraints forJson() {
            return StreamReadConstraints.builder()
                    .maxStringLength(valueLength)
                    .maxNestingDepth(jsonDepth)
                    .build();
        }

        /** All of a file, unless it is larger than an entry may be. */
        public byte[] readAll(InputStream content, String file) throws IOException {
            byte[] all = content.readNBytes((int) Math.min(bytes + 1, Integer.MAX_VALUE));
            if (all.length > bytes) {
                throw tooLarge(file, "it");
            }
            return all;
        }

        /** All of a text, unless it has more characters than an entry may have bytes. */
        public String readAll(Reader content, String file) throws IOException {
            StringWriter all = new StringWriter();
            if (IOUtils.copyLarge(content, all, 0, bytes + 1) > bytes) {
                throw tooLarge(file, "it");
            }
            return all.toString();
        }

        /** Refuses something that is too large, such as {@code "an entry"}. */
        public InvalidInputException tooLarge(String file, String what) {
            return exceeded(file, what + " has more than", bytes, "bytes", "entry-size", "Shorten or split it.");
        }

        public InvalidInputException valueTooLong(String file) {
            String advice = "Look for a quote that isn't closed, or shorten it.";
            return exceeded(file, "a value has more than", valueLength, "characters", "value-length", advice);
        }

        /** Words the refusal of a JSON or CSV parser. They tell their limits apart only in their messages. */
        public InvalidInputException refusedByParser(String file, String message) {
            if (message.contains("nesting depth")) {
                return exceeded(file, "it is nested more than", jsonDepth, "levels deep", "json-depth", "Flatten it.");
            }
            if (message.contains("record size")) {
                return tooLarge(file, "a row");
            }
            if (Strings.CS.containsAny(message, "String value length", "field size", "buffer size")) {
                return valueTooLong(file);
            }
            String cause = message.replaceFirst(", from `[^`]*`", "");
            return InvalidInputException.inFile(
                    InputFault.LIMIT_EXCEEDED,
                    file,
                    "it is past a limit of the parser: " + cause + ". Correct the file.");
        }

        private static InvalidInputException exceeded(
                String file, String cause, long limit, String unit, String name, String advice) {
            String reason = String.format(
                    Locale.ROOT, "%s %,d %s, which is the limit (%s). %s", cause, limit, unit, name, advice);
            return InvalidInputException.inFile(InputFault.LIMIT_EXCEEDED, file, reason);
        }
    }

    /** Follows how much memory the reading takes, on the thread that reads. Each method may throw to stop it. */
    public interface MemoryMeter {
        MemoryMeter NONE = new MemoryMeter() {};

        default void counted(int units, int edges) {}

        /** Told before a reader takes memory that goes with no count. */
        default void willHold(long bytes) {}

        /** Told for each file, and each piece of a large one. */
        default void stillReading() {}
    }

    public InputLimits(long unpackedBytes, int archiveDepth, int units, int edges) {
        this(unpackedBytes, archiveDepth, units, edges, EntryLimits.DEFAULT, MemoryMeter.NONE);
    }

    public InputLimits meteredBy(MemoryMeter given) {
        return new InputLimits(unpackedBytes, archiveDepth, units, edges, entry, given);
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
            String reason = String.format(
                    Locale.ROOT, "The input holds more than %,d %s, which is the limit (%s).", limit, what, name);
            throw InvalidInputException.of(InputFault.LIMIT_EXCEEDED, reason);
        }
    }
}
