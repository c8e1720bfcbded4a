package io.waveplan.intake.sheets;

import io.waveplan.estate.InvalidInputException;
import io.waveplan.estate.InvalidInputException.InputFault;
import io.waveplan.intake.input.InputFile;
import io.waveplan.intake.input.InputLimits;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.jspecify.annotations.Nullable;

/** Reads the sheets of an xlsx file. The packed file is held in memory, as its parts refer to each other; rows are streamed. */
public final class Workbooks {
    private static final int MAX_PACKED_BYTES = 256 << 20;
    private static final long MAX_UNPACKED_BYTES = 1L << 30;

    /** The library takes a copy of the packed bytes, and each of the two is doubled while it is made. */
    private static final int COPIES = 4;

    private static final Pattern FIRST_PART =
            Pattern.compile("(?s)PK\3\4.{26}(?:\\[Content_Types]\\.xml|_rels/|docProps/|xl/)");

    private Workbooks() {}

    /** Whether it is named like a workbook, or the user gave it and it starts like one. */
    public static boolean isWorkbook(InputFile file) throws IOException {
        if (file.hasExtension(".xlsx") || file.hasExtension(".xlsm")) {
            return true;
        }
        if (!file.isGiven()) {
            return false;
        }
        byte[] head = file.head();
        return FIRST_PART
                .matcher(new String(head, 0, Math.min(head.length, 64), StandardCharsets.ISO_8859_1))
                .lookingAt();
    }

    /**
     * Hands over each sheet, unless the workbook is turned down.
     *
     * @param wanted asked with the keys of the sheets' names
     * @return whether it was wanted
     */
    public static boolean forEachSheet(
            InputFile file,
            Set<String> vocabulary,
            InputLimits limits,
            Predicate<Set<String>> wanted,
            IOConsumer<Sheet> action)
            throws IOException {
        byte[] packed = readPacked(file, limits.meter());
        try (ReadableWorkbook book = translatingErrors(file, () -> open(packed, file, limits))) {
            List<org.dhatim.fastexcel.reader.Sheet> sheets = book.getSheets().toList();
            if (!wanted.test(sheets.stream()
                    .map(sheet -> SheetHeader.key(sheet.getName()))
                    .collect(Collectors.toSet()))) {
                return false;
            }
            for (var sheet : sheets) {
                try (var rows = translatingErrors(file, sheet::openStream)) {
                    Iterator<RawRow> lines = rows.map(Workbooks::line).iterator();
                    Callable<Optional<RawRow>> next =
                            () -> lines.hasNext() ? Optional.of(lines.next()) : Optional.empty();
                    read(file, sheet.getName(), next, vocabulary, action);
                }
            }
            return true;
        }
    }

    private static byte[] readPacked(InputFile file, InputLimits.MemoryMeter meter) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (InputStream content = file.open()) {
            while (IOUtils.copyLarge(content, packed, 0, 1 << 20) > 0) {
                requireAtMost(packed.size(), MAX_PACKED_BYTES, file);
                meter.willHold((long) COPIES * packed.size());
            }
        }
        return packed.toByteArray();
    }

    private static void read(
            InputFile file,
            String title,
            Callable<Optional<RawRow>> next,
            Set<String> vocabulary,
            IOConsumer<Sheet> action)
            throws IOException {
        Iterator<RawRow> lines = Stream.generate(() -> translatingErrors(file, next))
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow)
                .iterator();
        List<RawRow> first = new ArrayList<>();
        while (first.size() < SheetHeader.SEARCHED_LINES && lines.hasNext()) {
            first.add(lines.next());
        }
        if (first.stream().anyMatch(line -> line.nextFilled(0) >= 0)) {
            String name = "%s (sheet %s)".formatted(file.name(), title);
            action.accept(
                    new Sheet(name, title, SheetHeader.find(first, vocabulary), Sheet.CellSyntax.WORKBOOK, each -> {
                        first.forEach(each);
                        lines.forEachRemaining(each);
                    }));
        }
    }

    /** Unpacks every part once beforehand, as the library neither bounds their size nor tests their checksums. */
    private static ReadableWorkbook open(byte[] packed, InputFile file, InputLimits limits) throws IOException {
        long most = Math.min(MAX_UNPACKED_BYTES, limits.unpackedBytes());
        long unpacked = 0;
        try (ZipFile zip = ZipFile.builder().setByteArray(packed).get()) {
            for (ZipArchiveEntry part : Collections.list(zip.getEntries())) {
                try (CheckedInputStream content = new CheckedInputStream(zip.getInputStream(part), new CRC32())) {
                    OutputStream guard = new WorkbookPartGuard(part.getName(), file.name(), limits.entry());
                    long size = IOUtils.copyLarge(content, guard, 0, most - unpacked + 1);
                    unpacked += size;
                    if (part.getName().contains("sharedStrings")) {
                        limits.meter().willHold((long) COPIES * packed.length + 2 * size);
                    }
                    requireAtMost(unpacked, most, file);
                    if (content.getChecksum().getValue() != part.getCrc()) {
                        throw new ZipException(part.getName() + " fails its checksum");
                    }
                }
            }
        }
        return new ReadableWorkbook(new ByteArrayInputStream(packed));
    }

    private static RawRow line(org.dhatim.fastexcel.reader.Row row) {
        return new RawRow(row.getRowNum(), row.stream().map(Workbooks::text).toList());
    }

    private static String text(@Nullable Cell cell) {
        if (cell == null) {
            return "";
        }
        // A bound on the scale keeps 1E+999999 from being written out.
        return cell.getValue() instanceof BigDecimal number && Math.abs(number.scale()) < 30
                ? number.stripTrailingZeros().toPlainString()
                : cell.getText();
    }

    /** The library fails on a damaged workbook with exceptions of many kinds. */
    private static <T> T translatingErrors(InputFile file, Callable<T> step) {
        try {
            return step.call();
        } catch (InvalidInputException e) {
            throw e;
        } catch (Exception e) {
            throw InvalidInputException.inFile(
                    InputFault.MALFORMED_FILE,
                    file.name(),
                    "the workbook can't be read (%s). Save it again as .xlsx, without a password."
                            .formatted(ExceptionUtils.getRootCause(e).getMessage()));
        }
    }

    private static void requireAtMost(long bytes, long most, InputFile file) {
        if (bytes > most) {
            String reason = String.format(
                    Locale.ROOT,
                    "the workbook holds more than %,d bytes, which is the limit. Save its sheets as CSV.",
                    most);
            throw InvalidInputException.inFile(InputFault.LIMIT_EXCEEDED, file.name(), reason);
        }
    }

    /** Takes one unpacked part of a workbook, and refuses it before a parser would hold too much of it. */
    private static final class WorkbookPartGuard extends OutputStream {
        private final boolean xml;
        private final String file;
        private final InputLimits.EntryLimits limits;
        private long sinceTag;

        WorkbookPartGuard(String name, String file, InputLimits.EntryLimits limits) {
            this.xml = name.endsWith(".xml");
            this.file = file;
            this.limits = limits;
        }

        @Override
        public void write(int value) {
            sinceTag = value == '<' ? 0 : sinceTag + 1;
            if (xml && sinceTag > limits.valueLength()) {
                throw limits.valueTooLong(file);
            }
        }

        @Override
        public void write(byte[] bytes, int offset, int length) {
            for (int at = offset; at < offset + length; at++) {
                write(bytes[at]);
            }
        }
    }
}
