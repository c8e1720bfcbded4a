package io.waveplan.intake.input;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.apache.commons.io.Charsets;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;
import org.mozilla.universalchardet.UniversalDetector;

/** The encoding of one input's files that have no byte order mark and aren't UTF-8: the given one, or juniversalchardet's. */
public final class InputEncoding {
    private final @Nullable Charset given;
    private final SortedMap<String, String> firstFileByCodePage = new ConcurrentSkipListMap<>();

    /** Takes null to have the code page recognised. */
    public InputEncoding(@Nullable Charset given) {
        this.given = given;
    }

    /** The input, with its files and its archives' entries read in this encoding. */
    public Input applyTo(Input input) {
        return handler -> input.forEachFile(new Input.FileHandler() {
            @Override
            public void handle(InputFile file) throws IOException {
                handler.handle(file.encodedAs(InputEncoding.this));
            }

            @Override
            public boolean wants(String name, boolean forPlan) {
                return handler.wants(name, forPlan);
            }
        });
    }

    /** The code pages that files were read in, each with the first such file by name. */
    public SortedMap<String, String> firstFileByCodePage() {
        return new TreeMap<>(firstFileByCodePage);
    }

    /** The given encoding if it writes ASCII in its own way, as UTF-16 does. It then holds from a file's first byte. */
    Optional<Charset> fromFirstByte() {
        return Optional.ofNullable(given).filter(charset -> !new String("a".getBytes(US_ASCII), charset).equals("a"));
    }

    /** The encoding of a file, by a part of it that isn't all ASCII. UTF-8 if none is found, so that the reading names the line. */
    Charset charsetOf(String file, ByteBuffer bytes) {
        // The library takes some valid UTF-8 for another encoding, such as a lone "á" for Thai.
        if (!UTF_8.newDecoder()
                .decode(bytes.duplicate(), CharBuffer.allocate(bytes.remaining()), false)
                .isError()) {
            return UTF_8;
        }
        Charset charset = given != null ? given : detect(bytes);
        if (!charset.equals(UTF_8)) {
            firstFileByCodePage.merge(charset.name(), file, ObjectUtils::min);
        }
        return charset;
    }

    private static Charset detect(ByteBuffer bytes) {
        UniversalDetector detector = new UniversalDetector();
        detector.handleData(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
        detector.dataEnd();
        return Charsets.toCharset(detector.getDetectedCharset(), UTF_8);
    }
}
