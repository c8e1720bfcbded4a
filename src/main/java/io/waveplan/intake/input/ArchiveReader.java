package io.waveplan.intake.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.InvalidInputException.InputFault;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.ArchiveEntry;
import org.apache.commons.compress.archivers.ArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads zip, tar and gzip as streams. A damaged or cut-off archive always fails: the libraries end quietly when a
 * stream stops between two entries, which would give a plan that lacks objects.
 */
public final class ArchiveReader {
    private static final List<String> EXTENSIONS = List.of(".zip", ".tar", ".gz", ".tgz");
    private static final int BUFFER_BYTES = 64 * 1024;

    private final InputLimits limits;
    private final Input.FileHandler handler;
    private long unpackedBytes;
    private int depth;

    public ArchiveReader(InputLimits limits, Input.FileHandler handler) {
        this.limits = limits;
        this.handler = handler;
    }

    /**
     * Hands over the entries of a file, if it is an archive. One that was merely found among other files must also be
     * named like an archive, as documents and programs are zips too.
     */
    public boolean unpack(InputFile file) throws IOException {
        if (!file.isGiven() && EXTENSIONS.stream().noneMatch(file::hasExtension)) {
            return false;
        }
        byte[] head = file.head();
        boolean zip = ZipArchiveInputStream.matches(head, head.length);
        boolean gzip = GzipCompressorInputStream.matches(head, head.length);
        if (!zip && !gzip && !TarArchiveInputStream.matches(head, head.length)) {
            return false;
        }
        limits.checkDepth(++depth);
        try (InputStream content = new BufferedInputStream(file.open(), BUFFER_BYTES)) {
            if (zip) {
                unzip(file, content);
            } else if (gzip) {
                gunzip(file, content);
            } else {
                untar(file, content);
            }
        } catch (IOException e) {
            throw InvalidInputException.inFile(InputFault.BROKEN_ARCHIVE, file.name(), describe(e));
        } finally {
            depth--;
        }
        return true;
    }

    private static String describe(IOException e) {
        // The library's words for a stored entry with no size before it, which holds bytes that look like its end.
        if (String.valueOf(e.getMessage()).contains("stored entry using data descriptor")) {
            return "the zip was written to a pipe without compression and holds another zip, such as a document, so where"
                    + " its entries end is ambiguous. Write the zip to a file, or compress it.";
        }
        String cause = e instanceof EOFException ? "it ends too early" : e.getMessage();
        return "the archive can't be read (%s). Pack it again, without a password.".formatted(cause);
    }

    private void unzip(InputFile archive, InputStream content) throws IOException {
        TruncationDetector detector = new TruncationDetector(content);
        ZipArchiveInputStream zip = new ZipArchiveInputStream(detector, UTF_8.name(), true, true);
        ZipArchiveEntry entry = detector.nextEntry(zip);
        while (entry != null) {
            CheckedInputStream checked = new CheckedInputStream(zip, new CRC32());
            handleEntry(archive, entryName(archive, entry.getName()), false, checked);
            // An entry's checksum may follow its data, and is read on the way to the next entry.
            ZipArchiveEntry next = detector.nextEntry(zip);
            if (entry.getCrc() != checked.getChecksum().getValue()) {
                throw new ZipException(entry.getName() + " fails its checksum");
            }
            entry = next;
        }
    }

    private void untar(InputFile archive, InputStream content) throws IOException {
        TruncationDetector detector = new TruncationDetector(content);
        TarArchiveInputStream tar = new TarArchiveInputStream(detector, TarConstants.DEFAULT_RCDSIZE, UTF_8.name());
        for (TarArchiveEntry entry = detector.nextEntry(tar); entry != null; entry = detector.nextEntry(tar)) {
            if (!entry.isCheckSumOK()) {
                throw new IOException("the header of " + entry.getName() + " fails its checksum");
            }
            // A link has no content, so one that stands for a registry entry fails as an empty file would.
            handleEntry(archive, entryName(archive, entry.getName()), false, tar);
        }
    }

    private void gunzip(InputFile archive, InputStream content) throws IOException {
        InputStream unpacked = new GZIPInputStream(content, BUFFER_BYTES);
        InputFile inner =
                InputFile.streamed(archive.name().replaceFirst("(?i)\\.gz$", ""), archive.isGiven(), unpacked);
        try (InputStream innerContent = inner.open()) {
            if (TarArchiveInputStream.matches(inner.head(), inner.head().length)) {
                untar(archive, innerContent);
                skipRest(new SizeLimitedStream(innerContent));
            } else {
                handleEntry(archive, inner.name(), inner.isGiven(), innerContent);
            }
        }
    }

    private void handleEntry(InputFile archive, String name, boolean given, InputStream content) throws IOException {
        InputStream counted = new SizeLimitedStream(content);
        if (!name.endsWith("/") && !IgnoredFiles.isAnyPartIgnored(name)) {
            handler.handle(InputFile.streamed(name, given, counted).encodedAs(archive.encoding()));
        }
        skipRest(counted);
    }

    /** Reads to the end, where checksums are tested. */
    private static void skipRest(InputStream content) throws IOException {
        if (content.read() >= 0) {
            content.transferTo(OutputStream.nullOutputStream());
        }
    }

    private static String entryName(InputFile archive, String entry) {
        String path = entry.replace('\\', '/');
        return archive.name() + "/" + (path.startsWith("./") ? path.substring(2) : path);
    }

    private final class SizeLimitedStream extends ProxyInputStream {
        SizeLimitedStream(InputStream content) {
            super(content);
        }

        @Override
        protected void afterRead(int count) {
            unpackedBytes += Math.max(0, count);
            limits.checkUnpacked(unpackedBytes);
        }
    }

    /** A whole zip or tar says where it ends, so the search for its next entry never meets the end of the stream. */
    private static final class TruncationDetector extends ProxyInputStream {
        private boolean reachedEnd;

        TruncationDetector(InputStream content) {
            super(content);
        }

        <E extends ArchiveEntry> @Nullable E nextEntry(ArchiveInputStream<E> archive) throws IOException {
            reachedEnd = false;
            E entry = archive.getNextEntry();
            if (entry == null && reachedEnd) {
                throw new EOFException();
            }
            return entry;
        }

        @Override
        protected void afterRead(int count) {
            reachedEnd |= count < 0;
        }
    }
}
