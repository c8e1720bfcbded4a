package io.waveplan.intake.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.ibm.icu.text.CharsetDetector;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/**
 * The encoding of one input's files that have no byte order mark. UTF-8 is always read as that. For the others ICU
 * recognises the code page, unless one is given. It is shown only the words outside ASCII, as SQL's keywords would make
 * every script English. And it is shown those of all files, as a name has to read alike in each, however short that is.
 */
public final class InputEncoding {
    /** ICU reads 8,000 bytes. */
    private static final int MOST_WORDS = 800;

    private static final int REPEATS = 16;

    /** With fewer, a file can't show that it has another code page than the rest. */
    private static final int WORDS_OF_OWN_CODE_PAGE = 3;

    /** ICU gives this to every East Asian encoding in which a short text is merely valid. */
    private static final int NO_CONFIDENCE = 10;

    /** What ICU says of a script by its keywords, where its other words tell nothing. */
    private static final Charset WESTERN = Charset.forName("windows-1252");

    /** In bytes. The second of an East Asian character's two may look like ASCII. */
    private static final Pattern WORD =
            Pattern.compile("(?<![A-Za-z])[A-Za-z]*+(?:[\\x80-\\xff][@-~]?+[A-Za-z]*+){1,200}+");

    /** ICU names the standard that a Windows code page extends, unless the words that it saw go beyond that. */
    private static final Map<String, String> WINDOWS_SUPERSETS = Map.of(
            "ISO-8859-1", "windows-1252",
            "ISO-8859-2", "windows-1250",
            "ISO-8859-7", "windows-1253",
            "ISO-8859-9", "windows-1254",
            "ISO-8859-8-I", "windows-1255",
            "Shift_JIS", "windows-31j",
            "EUC-KR", "x-windows-949",
            "Big5", "x-windows-950",
            "GB18030", "GB18030");

    private final @Nullable Charset given;

    /** A sample that is the same in any order of the files. */
    private final NavigableSet<String> words =
            new TreeSet<>(Comparator.comparingInt(String::hashCode).thenComparing(Comparator.naturalOrder()));

    private final SortedMap<String, String> firstFileByCodePage = new TreeMap<>();
    private @Nullable Charset usual;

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
    public synchronized SortedMap<String, String> firstFileByCodePage() {
        return new TreeMap<>(firstFileByCodePage);
    }

    /** The given encoding if it writes ASCII in its own way, as UTF-16 does. It then holds from a file's first byte. */
    Optional<Charset> fromFirstByte() {
        return Optional.ofNullable(given).filter(charset -> !new String("a".getBytes(US_ASCII), charset).equals("a"));
    }

    /** Takes note of a file's words, ahead of the reading of any. */
    void survey(ByteBuffer bytes) {
        if (given == null && !decodes(UTF_8, bytes)) {
            addWords(wordsInCodePage(bytes));
        }
    }

    /** The encoding of a file, by a part of it that isn't all ASCII.  */
    Charset charsetOf(String file, ByteBuffer bytes) {
        if (decodes(UTF_8, bytes)) {
            return UTF_8;
        }
        Charset charset = given != null ? given : recognise(wordsInCodePage(bytes));
        if (!charset.equals(UTF_8)) {
            synchronized (this) {
                firstFileByCodePage.merge(charset.name(), file, ObjectUtils::min);
            }
        }
        return charset;
    }

    private Charset recognise(List<String> own) {
        if (own.isEmpty()) {
            return UTF_8;
        }
        Charset ofInput = usual(own);
        boolean fits = decodes(ofInput, ByteBuffer.wrap(bytesOf(own)));
        if (fits && own.size() < WORDS_OF_OWN_CODE_PAGE) {
            return ofInput;
        }
        List<Charset> likely = codePagesOf(own);
        return likely.isEmpty() || likely.contains(ofInput) ? ofInput : likely.get(0);
    }

    /** Once a file has been read in it, it stays. */
    private synchronized Charset usual(List<String> own) {
        if (usual == null) {
            addWords(own);
            usual = codePagesOf(words).stream().findFirst().orElse(null);
        }
        return usual == null ? WESTERN : usual;
    }

    private synchronized void addWords(List<String> more) {
        words.addAll(more);
        while (words.size() > MOST_WORDS) {
            words.pollLast();
        }
    }

    /** The Windows code pages that the words may be in, the likeliest first. */
    private static List<Charset> codePagesOf(Collection<String> words) {

        // ICU judges East Asian text only from some number of characters on.
        byte[] repeated = bytesOf(Collections.nCopies(REPEATS, String.join(" ", words)));
        return Stream.of(bytesOf(words), repeated)
                .map(InputEncoding::codePagesOf)
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    private static List<Charset> codePagesOf(byte[] sample) {
        return Stream.of(new CharsetDetector().setText(sample).detectAll())
                .filter(match -> match.getConfidence() > NO_CONFIDENCE)
                .map(match -> match.getName().startsWith("windows")
                        ? match.getName()
                        : WINDOWS_SUPERSETS.get(match.getName()))
                .filter(Objects::nonNull)
                .map(Charset::forName)
                .filter(charset -> decodes(charset, ByteBuffer.wrap(sample)))
                .toList();
    }

    /** The words that are no UTF-8; none if as many others are, since that is UTF-8 with damage. */
    private static List<String> wordsInCodePage(ByteBuffer bytes) {
        List<String> all = WORD.matcher(ISO_8859_1.decode(bytes.duplicate()))
                .results()
                .map(MatchResult::group)
                .distinct()
                .limit(MOST_WORDS)
                .toList();
        long invalid = all.stream()
                .filter(word -> !decodes(UTF_8, ByteBuffer.wrap(bytesOf(List.of(word)))))
                .count();
        return 2 * invalid > all.size() ? all : List.of();
    }

    private static byte[] bytesOf(Collection<String> words) {
        return (" " + String.join(" ", words) + " ").getBytes(ISO_8859_1);
    }

    /** The bytes may end within a character. */
    private static boolean decodes(Charset charset, ByteBuffer bytes) {
        CharsetDecoder decoder = charset.newDecoder();
        ByteBuffer rest = bytes.duplicate();
        CharBuffer discarded = CharBuffer.allocate(1024);
        CoderResult result;
        do {
            result = decoder.decode(rest, discarded.clear(), false);
        } while (result.isOverflow());
        return !result.isError();
    }
}
