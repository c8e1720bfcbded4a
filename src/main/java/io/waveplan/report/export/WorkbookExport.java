package io.waveplan.report.export;

import io.waveplan.intake.sheets.ExportedPlan;
import io.waveplan.report.json.PlanSections;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.dhatim.fastexcel.Workbook;

/** The plan as a workbook: summary, waves, objects, cycles and missing objects. */
final class WorkbookExport {
    private static final int FASTEST_LEVEL = 1;

    private WorkbookExport() {}

    /** After a failure the workbook is left unfinished, as closing it would make a part of the plan look whole. */
    static void write(PlanSections plan, OutputStream out, int rowsPerSheet) throws IOException {
        PlanTables tables = new PlanTables(plan);
        Workbook workbook = new Workbook(out, ExportedPlan.APPLICATION, null);
        workbook.setCompressionLevel(FASTEST_LEVEL);
        workbook.properties().setTitle(SummarySheet.TITLE);
        CellWriter cells = new CellWriter();
        new SummarySheet(workbook.newWorksheet("Summary"), cells).write(plan, tables);
        for (ExportTable<?> table : List.of(tables.waves(), tables.objects(), tables.cycles(), tables.missing())) {
            new TableSheetWriter<>(table, workbook, cells, rowsPerSheet).write();
        }
        if (cells.hasLongTexts()) {
            new TableSheetWriter<>(cells.longTexts(), workbook, cells, rowsPerSheet).write();
        }
        workbook.finish();
    }
}
