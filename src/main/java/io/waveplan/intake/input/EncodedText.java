package io.waveplan.intake.input;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** The bytes of a text after its byte order mark, and the encoding that the mark gives. Without one it is UTF-8. */
public record EncodedText(InputStream bytes, Charset charset, boolean marked) {

    public static EncodedText of(InputStream content) throws IOException {
        BOMInputStream marked = BOMInputStream.builder()
                .setInputStream(content)
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get();
        return new EncodedText(
                marked,
                marked.hasBOM() ? Charset.forName(marked.getBOMCharsetName()) : StandardCharsets.UTF_8,
                marked.hasBOM());
    }
}
