package io.waveplan.intake.sheets;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/**
 * Recognises Waveplan's own exports. A reader passes over one however it has been edited since. Only one that is as it
 * was written may be replaced, so that test is stricter.
 */
public final class ExportedPlan {
    /** What a workbook's properties name as its maker. A spreadsheet program that saves it puts its own name there. */
    public static final String APPLICATION = "Waveplan";

    private static final String WAVE = "Wave";
    private static final String WAVE_NAME = "Wave name";
    private static final byte[] CSV_START =
            ("\uFEFF" + String.join(",", "Order", WAVE, "Name", "Type", WAVE_NAME, "")).getBytes(UTF_8);
    private static final Set<String> SHEET_KEYS = Set.of("waves", "cycles", "missing");
    private static final int PROPERTIES_BYTES = 4096;

    private ExportedPlan() {}

    /** Whether a list of names is one. A user's own list of objects may well have a column of waves too. */
    public static boolean hasHeader(SheetHeader header, boolean titledAsObjects) {
        return header.has(SheetHeader.key(WAVE)) && (header.has(SheetHeader.key(WAVE_NAME)) || !titledAsObjects);
    }

    /** Whether a workbook is one, given the keys of its sheets' names. */
    public static boolean hasSheets(Set<String> keys) {
        return keys.containsAll(SHEET_KEYS);
    }

    public static boolean isCsvAsWritten(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return Arrays.equals(in.readNBytes(CSV_START.length), CSV_START);
        }
    }

    public static boolean isWorkbookAsWritten(Path file) throws IOException {
        try (ZipFile zip = new ZipFile(file.toFile())) {
            ZipEntry properties = zip.getEntry("docProps/app.xml");
            return properties != null
                    && new String(zip.getInputStream(properties).readNBytes(PROPERTIES_BYTES), UTF_8)
                            .contains(">" + APPLICATION + "<");
        } catch (ZipException notAWorkbook) {
            return false;
        }
    }
}
