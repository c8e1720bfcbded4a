package io.waveplan.intake.input;

import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.io.ByteOrderMark;

/** The bytes of a text after its byte order mark, and the encoding that the mark gives. Without one it is UTF-8. */
public record EncodedText(InputStream bytes, Charset charset, boolean marked) {
    /** The longest come first, as the mark of UTF-32LE starts with that of UTF-16LE. */
    private static final List<ByteOrderMark> MARKS = List.of(
            ByteOrderMark.UTF_32LE,
            ByteOrderMark.UTF_32BE,
            ByteOrderMark.UTF_8,
            ByteOrderMark.UTF_16LE,
            ByteOrderMark.UTF_16BE);

    private static final int LONGEST_MARK = 4;

    /** Building a {@code BOMInputStream} for this takes as long as decoding a small script. */
    public static EncodedText of(InputStream content) throws IOException {
        PushbackInputStream bytes = new PushbackInputStream(content, LONGEST_MARK);
        byte[] start = bytes.readNBytes(LONGEST_MARK);
        for (ByteOrderMark mark : MARKS) {
            int length = mark.length();
            if (length <= start.length && Arrays.equals(start, 0, length, mark.getBytes(), 0, length)) {
                bytes.unread(start, length, start.length - length);
                return new EncodedText(bytes, Charset.forName(mark.getCharsetName()), true);
            }
        }
        bytes.unread(start);
        return new EncodedText(bytes, StandardCharsets.UTF_8, false);
    }
}
