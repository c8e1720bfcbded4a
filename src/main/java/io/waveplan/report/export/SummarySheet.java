package io.waveplan.report.export;

import io.waveplan.estate.Exclusion;
import io.waveplan.planning.options.OptionEntry;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.report.analysis.Frequencies;
import io.waveplan.report.export.ExportTable.ExportColumn;
import io.waveplan.report.sections.PlanMetadata;
import io.waveplan.report.sections.PlanSections;
import io.waveplan.report.sections.PlanStatistics;
import io.waveplan.report.view.Finding;
import io.waveplan.report.view.SteeringSetting;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.dhatim.fastexcel.Worksheet;
import org.jspecify.annotations.Nullable;

/** The workbook's first page: the plan in figures, what deserves a look, and how the plan was made. */
final class SummarySheet {
    static final String TITLE = "Migration wave plan";

    private static final String COUNT = "#,##0";
    private static final int[] WIDTHS = {34, 20, 72};
    private static final int LINE_CHARACTERS = 120;
    private static final int LINE_POINTS = 15;

    private final Worksheet sheet;
    private final WorkbookExport workbook;
    private int row;

    SummarySheet(Worksheet sheet, WorkbookExport workbook) {
        this.sheet = sheet;
        this.workbook = workbook;
    }

    void write(PlanSections plan, PlanTables tables) throws IOException {
        PlanMetadata metadata = plan.metadata();
        PlanStatistics statistics = plan.statistics();
        title();
        statistics(statistics);
        heading("Objects that deserve a look");
        for (Finding finding : Finding.values()) {
            line(finding.label(), tables.count(finding), COUNT, finding.workbookNote());
        }
        heading("Objects by type");
        Frequencies.largestFirst(statistics.byCategory())
                .forEach(type -> line(type.getKey(), type.getValue(), COUNT, ""));
        excludedUnits(statistics.excludedByReason());
        parameters(metadata);
        if (!metadata.warnings().isEmpty()) {
            heading("Warnings");
            metadata.warnings().forEach(this::paragraph);
        }
        sheet.finish();
    }

    private void title() {
        IntStream.range(0, WIDTHS.length).forEach(column -> sheet.width(column, WIDTHS[column]));
        sheet.hideGridLines();
        sheet.fitToHeight((short) 0);
        sheet.value(0, 0, TITLE);
        sheet.style(0, 0)
                .bold()
                .fontSize(18)
                .fontColor(WorkbookExport.ACCENT_COLOR)
                .set();
        sheet.rowHeight(0, 2 * LINE_POINTS);
        paragraph("Deploy the waves by number, and the objects of each in the order of the sheet Objects.");
    }

    private void statistics(PlanStatistics plan) {
        heading("The plan");
        line("Objects", plan.objects(), COUNT, "");
        line("Waves", plan.waves(), COUNT, "");
        line("Objects in the smallest wave", plan.waveSizes().min(), COUNT, "");
        line("Objects in the largest wave", plan.waveSizes().max(), COUNT, "");
        line("Cycles", plan.cycles(), COUNT, "Groups of objects that need each other. Only splitCycles parts one.");
        line("Missing objects", plan.missingObjects(), COUNT, "Needed by the plan, but not defined in the input.");
        line(
                "Dependencies inside a wave",
                plan.insideShare(),
                "0%",
                "The higher, the better a wave can be tested by itself.");
        line(
                "Waves that a wave waits for",
                plan.waitsFor(),
                "0.0",
                "On average. The lower, the more waves can run side by side.");
    }

    private void excludedUnits(Map<String, Integer> byReason) {
        if (!byReason.isEmpty()) {
            heading("In no wave");
        }
        for (Exclusion reason : Exclusion.values()) {
            Integer count = byReason.get(reason.word());
            if (count != null) {
                line(
                        StringUtils.capitalize(reason.name().replace('_', ' ').toLowerCase(Locale.ROOT)),
                        count,
                        COUNT,
                        reason == Exclusion.MISSING ? "Also those that no planned object needs." : "");
            }
        }
    }

    private void parameters(PlanMetadata metadata) {
        PlanOptions options = metadata.parameters().options();
        String basedOn = metadata.parameters().basedOn();
        heading("How the plan was made");
        String madeBy = "By Waveplan " + metadata.tool().version() + ".";
        line("Made at (UTC)", null, "yyyy-mm-dd hh:mm", madeBy);
        sheet.value(row, 1, metadata.generatedAt().atZone(ZoneOffset.UTC));
        line("Files read", metadata.input().files(), COUNT, "");
        line("Ordering", options.ordering().word(), "@", "");
        line("Minimum wave size", options.minSize(), COUNT, "The sheet Waves says why a wave is outside this range.");
        line("Maximum wave size", options.maxSize(), COUNT, "");
        line("Rows above which a table is large", options.largeTableRows(), COUNT, "");
        line("Bytes above which a table is large", options.largeTableBytes(), COUNT, "");
        line("Priority patterns", options.prioritize().size(), COUNT, ExportColumn.list(options.prioritize().stream()));
        SteeringSetting.in(options).stream()
                .filter(setting -> !setting.shownAs().heading().isEmpty())
                .forEach(setting -> steering(setting.shownAs().heading(), setting.value()));
        if (basedOn != null) {
            line("Based on", null, "@", basedOn);
        }
    }

    private void steering(String heading, Object value) {
        if (value instanceof List<?> entries) {
            Stream<String> summaries = entries.stream()
                    .map(entry -> entry instanceof OptionEntry named ? named.summary() : entry.toString());
            line(heading, entries.size(), COUNT, ExportColumn.list(summaries));
        } else {
            String format = value instanceof Double ? "0.0" : COUNT;
            line(heading, value instanceof Number ? value : value.toString(), format, "");
        }
    }

    private void heading(String text) {
        row += 2;
        sheet.value(row, 0, text);
        sheet.range(row, 0, row, WIDTHS.length - 1)
                .style()
                .bold()
                .fontColor("FFFFFF")
                .fillColor(WorkbookExport.ACCENT_COLOR)
                .set();
    }

    private void line(String label, @Nullable Object value, String format, String note) {
        row++;
        workbook.put(sheet, row, 0, label);
        workbook.put(sheet, row, 1, value);
        workbook.put(sheet, row, 2, note);
        sheet.style(row, 0).fontColor(WorkbookExport.TEXT_COLOR).set();
        sheet.style(row, 1).format(format).bold().horizontalAlignment("right").set();
        sheet.style(row, 2)
                .fontColor("595959")
                .horizontalAlignment("left")
                .indent(1)
                .set();
    }

    /** A spreadsheet doesn't fit a row's height to merged cells, so it is estimated. */
    private void paragraph(String text) {
        row++;
        workbook.put(sheet, row, 0, text);
        sheet.range(row, 0, row, WIDTHS.length - 1)
                .style()
                .merge()
                .fontColor(WorkbookExport.TEXT_COLOR)
                .wrapText(true)
                .verticalAlignment("top")
                .set();
        sheet.rowHeight(row, Math.min(Worksheet.MAX_ROW_HEIGHT, LINE_POINTS * (1 + text.length() / LINE_CHARACTERS)));
    }
}
