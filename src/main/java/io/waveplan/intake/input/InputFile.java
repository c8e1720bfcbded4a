package io.waveplan.intake.input;

import io.waveplan.estate.InvalidInputException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/**
 * One file of an input, on disk or in a stream. Its name is for recognising it and for messages, and never reaches
 * the file system.
 */
public final class InputFile {
    static final int SMALL_BYTES = 256 * 1024;

    /** The longest character of any encoding. */
    private static final int LONGEST_CHARACTER = 4;

    private final String name;
    private final boolean given;
    /** Of a stream, only as far as it was read ahead. */
    private final long size;

    private final boolean onDisk;
    private Supplier<InputStream> content;
    private byte @Nullable [] head;
    private InputLimits.MemoryMeter meter = InputLimits.MemoryMeter.NONE;
    private @Nullable InputEncoding encoding;

    private InputFile(String name, boolean given, long size, boolean onDisk, Supplier<InputStream> content) {
        this.name = name.replace('\\', '/');
        this.given = given;
        this.size = size;
        this.onDisk = onDisk;
        this.content = content;
    }

    /** A file that the user sent. */
    public static InputFile uploaded(String name, InputStream content) throws IOException {
        return streamed(name, true, content);
    }

    static InputFile streamed(String name, boolean given, InputStream content) throws IOException {
        byte[] head = content.readNBytes(SMALL_BYTES + 1);
        InputStream rest =
                head.length <= SMALL_BYTES ? InputStream.nullInputStream() : CloseShieldInputStream.wrap(content);
        InputFile file = new InputFile(
                name, given, head.length, false, () -> new SequenceInputStream(new ByteArrayInputStream(head), rest));
        file.head = head;
        return file;
    }

    static InputFile onDisk(String name, boolean given, Path path, long size) {
        return new InputFile(name, given, size, true, () -> {
            try {
                // The walk has resolved links; one that appears since then would escape its check.
                return Files.newInputStream(path, LinkOption.NOFOLLOW_LINKS);
            } catch (IOException e) {
                throw DiskInput.unreadable(name.replace('\\', '/'), e);
            }
        });
    }

    /** Its path within the input, with forward slashes. An archive counts as a folder. */
    public String name() {
        return name;
    }

    /** Whether the user chose this very file, rather than a folder or an archive that holds it. */
    public boolean isGiven() {
        return given;
    }

    public String fileName() {
        return name.substring(name.lastIndexOf('/') + 1);
    }

    /** The path of the folder that holds it; empty at the top. */
    public String folder() {
        return name.substring(0, Math.max(0, name.lastIndexOf('/')));
    }

    /** Whether its name ends in the given text, such as {@code .json}, in any letter case. */
    public boolean hasExtension(String extension) {
        return name.regionMatches(true, name.length() - extension.length(), extension, 0, extension.length());
    }

    /** Whether {@link #head} is all of it. A small file may be read later, and on another thread. */
    public boolean isSmall() {
        return size <= SMALL_BYTES;
    }

    /** Whether it may be read later whatever its size, and takes no memory until then. */
    public boolean isOnDisk() {
        return onDisk;
    }

    /** Its first bytes, which may be looked at without using up the content. */
    public byte[] head() throws IOException {
        if (head == null) {
            try (InputStream start = content.get()) {
                head = start.readNBytes((int) Math.min(size, SMALL_BYTES));
            }
        }
        return head;
    }

    /** The printable ASCII among its first bytes, which reads the same in every Unicode encoding. */
    public String asciiHead(int bytes) throws IOException {
        byte[] head = head();
        StringBuilder text = new StringBuilder();
        for (int at = 0; at < Math.min(head.length, bytes); at++) {
            if (head[at] >= ' ') {
                text.append((char) head[at]);
            }
        }
        return text.toString();
    }

    /** All of its content. Call it once. */
    public InputStream open() throws IOException {
        return isSmall()
                ? content.get()
                : new ProxyInputStream(content.get()) {
                    @Override
                    protected void beforeRead(int count) {
                        meter.stillReading();
                    }
                };
    }

    /** All of its text. Call it once. Reading it throws an {@link InvalidInputException} at bytes that are no text. */
    public Reader text() throws IOException {
        return text(null);
    }

    /** As {@link #text()}, but the rest of a line whose start the pattern finds may be any bytes. */
    public Reader text(@Nullable Pattern binaryLines) throws IOException {
        EncodedText text = EncodedText.of(isSmall() && head != null ? new ByteArrayInputStream(head) : open());
        return new StrictReader(
                name,
                text.bytes(),
                (int) Math.min(size, SMALL_BYTES) + LONGEST_CHARACTER,
                text.marked() ? text.charset() : encoding().fromFirstByte().orElse(null),
                bytes -> encoding().charsetOf(name, bytes),
                binaryLines);
    }

    /** The text of up to so many of its first bytes, to recognise it by. It uses nothing up, and reads a code page's ASCII alone. */
    public Reader preview(int bytes) throws IOException {
        EncodedText text = EncodedText.of(
                new ByteArrayInputStream(bytes <= SMALL_BYTES || isSmall() ? head() : readAhead(bytes), 0, bytes));
        return new InputStreamReader(
                text.bytes(),
                text.marked() ? text.charset() : encoding().fromFirstByte().orElse(text.charset()));
    }

    private byte[] readAhead(int bytes) throws IOException {
        if (onDisk) {
            try (InputStream all = content.get()) {
                return all.readNBytes(bytes);
            }
        }
        InputStream rest = content.get();
        byte[] start = rest.readNBytes(bytes);
        content = () -> new SequenceInputStream(new ByteArrayInputStream(start), rest);
        return start;
    }

    /** Lets go of the bytes that were read of a file on disk. */
    public void release() {
        head = onDisk ? null : head;
    }

    InputFile encodedAs(InputEncoding ofInput) {
        encoding = ofInput;
        return this;
    }

    InputEncoding encoding() {
        encoding = encoding == null ? new InputEncoding(null) : encoding;
        return encoding;
    }

    public void setMeter(InputLimits.MemoryMeter meter) {
        this.meter = meter;
    }
}
