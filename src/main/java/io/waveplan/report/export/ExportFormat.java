package io.waveplan.report.export;

import io.waveplan.intake.sheets.ExportedPlan;
import io.waveplan.report.html.HtmlReport;
import io.waveplan.report.sections.PlanSections;
import io.waveplan.report.view.PlanView;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.lang3.EnumUtils;
import org.dhatim.fastexcel.Worksheet;

/** The files that a plan can be given back as. */
public enum ExportFormat {
    CSV("text/csv;charset=UTF-8"),
    XLSX("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
    HTML("text/html;charset=UTF-8");

    private final String mediaType;

    ExportFormat(String mediaType) {
        this.mediaType = mediaType;
    }

    /** Finds a format by its extension, in any letter case. */
    public static Optional<ExportFormat> named(String extension) {
        return Optional.ofNullable(EnumUtils.getEnumIgnoreCase(ExportFormat.class, extension));
    }

    public String extension() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String mediaType() {
        return mediaType;
    }

    /**
     * Writes the plan as it reads it, and leaves the stream open.
     *
     * @param view the plan with its graph, which only the report asks for
     */
    public void write(PlanSections plan, Supplier<PlanView> view, OutputStream out) throws IOException {
        switch (this) {
            case CSV -> CsvExport.write(plan, out);
            case XLSX -> new WorkbookExport(out, Worksheet.MAX_ROWS).write(plan);
            case HTML -> HtmlReport.write(view.get(), out);
        }
    }

    /** Whether a file is an export in this format, and so not something of the user's own. */
    public boolean isExport(Path file) throws IOException {
        return switch (this) {
            case CSV -> ExportedPlan.isCsvAsWritten(file);
            case XLSX -> ExportedPlan.isWorkbookAsWritten(file);
            case HTML -> HtmlReport.isReport(file);
        };
    }
}
