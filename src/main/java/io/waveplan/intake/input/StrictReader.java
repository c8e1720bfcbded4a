package io.waveplan.intake.input;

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
import org.jspecify.annotations.Nullable;

/**
 * Decodes a file, and names the line of bytes that are no text. A replacement character in their place would make two
 * names one. The encoding is asked for at the first byte outside ASCII, however late that comes.
 */
final class StrictReader extends Reader {

    private static final int MOST_CHARS = 8192;

    /** The same in every Windows code page for an alphabet, so the detector names none for a file that has no other such byte. */
    private static final byte NO_BREAK_SPACE = (byte) 0xA0;

    private final String file;
    private final InputStream content;
    private final Function<ByteBuffer, Charset> charsetOf;

    private final ByteBuffer bytes;
    private final CharBuffer chars;

    private CharsetDecoder decoder;
    private boolean known;
    private boolean ended;
    private long line = 1;
    private char previous;

    /** Takes the file's encoding if that is known, and else asks {@code charsetOf} with up to {@code buffer} bytes. */
    StrictReader(
            String file,
            InputStream content,
            int buffer,
            @Nullable Charset charset,
            Function<ByteBuffer, Charset> charsetOf) {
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
        if (result.isError() && chars.position() == 0 && known) {
            if (bytes.get(bytes.position()) != NO_BREAK_SPACE) {
                throw notText();
            }
            bytes.get();
            chars.put('\u00A0');
        } else if (result.isError() && !known) {
            fill();
            decoder = charsetOf
                    .apply(bytes.duplicate().position(ended ? 0 : bytes.position()))
                    .newDecoder();
            known = true;
        } else if (result.isUnderflow()) {
            fill();
        }
        countLines(chars.flip().array(), chars.limit());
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
        for (int at = 0; at < length; at++) {
            if (text[at] <= '\r'
                    && (text[at] == '\r' || (text[at] == '\n' && (at == 0 ? previous : text[at - 1]) != '\r'))) {
                line++;
            }
        }
        previous = length == 0 ? previous : text[length - 1];
    }

    @Override
    public void close() throws IOException {
        content.close();
    }
}
