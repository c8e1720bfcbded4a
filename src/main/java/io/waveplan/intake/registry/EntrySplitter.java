package io.waveplan.intake.registry;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a long row of entries, such as JSON Lines, into pieces that can be parsed side by side.
 *
 * <p>It cuts where a line ends in a closing brace and the next starts with an opening one. In valid JSON that can
 * only be between two top-level values: a string holds no raw line break, and nested values have a comma between them.
 */
final class EntrySplitter {
    private static final int CHUNK_BYTES = 256 * 1024;

    private final InputStream content;
    private byte[] carried = new byte[0];
    private long linesBefore;

    record Chunk(byte[] bytes, long linesBefore) {}

    EntrySplitter(InputStream content) {
        this.content = content;
    }

    /** The next piece; null when no further cut is found, and {@link #rest} has to be parsed as a stream. */
    @Nullable
    Chunk next() throws IOException {
        byte[] window = Arrays.copyOf(carried, carried.length + CHUNK_BYTES);
        int length = carried.length + content.readNBytes(window, carried.length, CHUNK_BYTES);
        int cut = lastCut(window, length);
        carried = Arrays.copyOfRange(window, cut, length);
        if (cut == 0) {
            return null;
        }
        Chunk chunk = new Chunk(Arrays.copyOf(window, cut), linesBefore);
        int lines = 0;
        for (int at = 0; at < cut; at++) {
            lines += window[at] == '\n' ? 1 : 0;
        }
        linesBefore += lines;
        return chunk;
    }

    InputStream rest() {
        return new SequenceInputStream(new ByteArrayInputStream(carried), content);
    }

    long linesBefore() {
        return linesBefore;
    }

    private static int lastCut(byte[] bytes, int length) {
        // The quote after the brace keeps UTF-16 text, whose bytes can look like anything, from being cut.
        for (int at = length - 2; at >= 3; at--) {
            if (bytes[at] == '{' && bytes[at - 1] == '\n' && bytes[at + 1] == '"') {
                if (bytes[bytes[at - 2] == '\r' ? at - 3 : at - 2] == '}') {
                    return at;
                }
            }
        }
        return 0;
    }
}
