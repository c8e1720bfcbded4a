package io.waveplan.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.dhatim.fastexcel.Workbook;

/** The plan as a workbook: summary, waves, objects, cycles and missing objects. */
final class WorkbookExport {
    private static final String APPLICATION = "Waveplan";
    private static final int FASTEST_LEVEL = 1;
    private static final int PROPERTIES_BYTES = 4096;

    private WorkbookExport() {}

    /** After a failure the workbook is left unfinished, as closing it would make a part of the plan look whole. */
    static void write(PlanIndex index, OutputStream out, int rowsPerSheet) throws IOException {
        Workbook workbook = new Workbook(out, APPLICATION, null);
        workbook.setCompressionLevel(FASTEST_LEVEL);
        workbook.properties().setTitle(SummarySheet.TITLE);
        Cells cells = new Cells();
        new SummarySheet(workbook.newWorksheet("Summary"), cells).write(index);
        for (Table<?> table :
                List.of(Tables.waves(index), Tables.objects(index), Tables.cycles(index), Tables.missing(index))) {
            new TableSheets<>(table, workbook, cells, rowsPerSheet).write();
        }
        if (cells.hasLongTexts()) {
            new TableSheets<>(cells.longTexts(), workbook, cells, rowsPerSheet).write();
        }
        workbook.finish();
    }

    /** A spreadsheet program that saves the file puts its own name in the properties. */
    static boolean wrote(Path file) throws IOException {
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
