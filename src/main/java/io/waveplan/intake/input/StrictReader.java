package io.waveplan.intake.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;

import io.waveplan.estate.InvalidInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * Decodes a file, and names the line of bytes that are no text. A replacement character in their place would make two
 * names one. The encoding is asked for at the first byte outside ASCII, however late that comes.
 */
final class StrictReader extends Reader {

    private static final int MOST_CHARS = 8192;
    private static final int LINE_START = 256;

    /** The same in every Windows code page for an alphabet, so the detector names none for a file that has no other such byte. */
    private static final byte NO_BREAK_SPACE = (byte) 0xA0;

    private final String file;
    private final InputStream content;
    private final Function<ByteBuffer, Charset> charsetOf;

    private final @Nullable Pattern binaryLines;
    private final StringBuilder lineStart = new StringBuilder();
    private final ByteBuffer bytes;
    private final CharBuffer chars;

    private CharsetDecoder decoder;
    private boolean known;
    private boolean ended;
    private long line = 1;
    private char previous;

    /**
     * Takes the file's encoding if that is known, and else asks {@code charsetOf} with up to {@code buffer} bytes.
     *
     * @param binaryLines finds the start of a line whose rest may be any bytes, which say nothing of the encoding
     */
    StrictReader(
            String file,
            InputStream content,
            int buffer,
            @Nullable Charset charset,
            Function<ByteBuffer, Charset> charsetOf,
            @Nullable Pattern binaryLines) {
        this.binaryLines = binaryLines;
        this.file = file;
        this.content = content;
        this.charsetOf = charsetOf;

        this.bytes = ByteBuffer.allocate(buffer).flip();
        this.chars = CharBuffer.allocate(Math.min(buffer, MOST_CHARS)).flip();
        this.known = charset != null;
        this.decoder = (charset == null ? US_ASCII : charset).newDecoder();
    }

    @Override
    public int read(char[] into, int offset, int length) throws IOException {
        while (!chars.hasRemaining()) {
            if (ended && !bytes.hasRemaining()) {
                return -1;
            }
            decode();
        }
        int count = Math.min(length, chars.remaining());
        chars.get(into, offset, count);
        return count;
    }

    private void decode() throws IOException {
        CoderResult result = decoder.decode(bytes, chars.clear(), ended);
        if (result.isError() && chars.position() == 0) {
            handleUndecodable();
        } else if (result.isUnderflow()) {
            fill();
        }
        countLines(chars.flip().array(), chars.limit());
    }

    private void handleUndecodable() throws IOException {
        if (binaryLines != null && binaryLines.matcher(lineStart).lookingAt()) {
            while (bytes.hasRemaining() && chars.hasRemaining() && bytes.get(bytes.position()) != '\n') {
                byte next = bytes.get();
                chars.put(next < 0 ? '\uFFFD' : (char) next);
            }
        } else if (!known) {
            fill();
            decoder = charsetOf.apply(textBytes()).newDecoder();
            known = true;
        } else if (bytes.get(bytes.position()) == NO_BREAK_SPACE) {
            bytes.get();
            chars.put('\u00A0');
        } else {
            throw notText();
        }
    }

    /** The bytes that the encoding is judged by: those at hand, without the lines that may be binary. */
    private ByteBuffer textBytes() {
        ByteBuffer all = bytes.duplicate().position(ended ? 0 : bytes.position());
        return binaryLines == null
                ? all
                : ISO_8859_1.encode(
                        ISO_8859_1.decode(all).toString().replaceAll("(?md)^(?:" + binaryLines + ").*", ""));
    }

    private InvalidInputException notText() {
        return InvalidInputException.atLine(
                InvalidInputException.InputFault.MALFORMED_FILE,
                file,
                line,
                "the byte 0x%02X is no text in %s. Name the file's code page with the option encoding, such as windows-1252, or save it as UTF-8."
                        .formatted(bytes.get(bytes.position()), decoder.charset()));
    }

    private void fill() throws IOException {
        if (!ended) {
            bytes.compact();
            bytes.position(bytes.position() + content.readNBytes(bytes.array(), bytes.position(), bytes.remaining()));
            ended = bytes.hasRemaining();
            bytes.flip();
        }
    }

    private void countLines(char[] text, int length) {
        if (binaryLines != null) {
            keepLineStart(text, length);
        }
        for (int at = 0; at < length; at++) {
            if (text[at] <= '\r'
                    && (text[at] == '\r' || (text[at] == '\n' && (at == 0 ? previous : text[at - 1]) != '\r'))) {
                line++;
            }
        }
        previous = length == 0 ? previous : text[length - 1];
    }

    private void keepLineStart(char[] text, int length) {
        int start = ArrayUtils.lastIndexOf(text, '\n', length - 1) + 1;
        if (start > 0) {
            lineStart.setLength(0);
        }
        lineStart.append(text, start, Math.min(length - start, LINE_START - lineStart.length()));
    }

    @Override
    public void close() throws IOException {
        content.close();
    }
}
