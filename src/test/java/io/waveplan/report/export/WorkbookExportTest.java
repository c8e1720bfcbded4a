package io.waveplan.report.export;

import static io.waveplan.testing.TestEstate.estate;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.intake.EstateLoader;
import io.waveplan.intake.input.InputLimits;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.report.PlanPipeline;
import io.waveplan.report.StartingPoint;
import io.waveplan.report.sections.PlanReport;
import io.waveplan.report.sections.PlanSections;
import io.waveplan.report.sections.PlannedObject;
import io.waveplan.testing.Sheets;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Clock;
import java.util.stream.Stream;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkbookExportTest {

    @ParameterizedTest
    @CsvSource({"10,1", "11,2", "25,3"})
    void rowsThatASheetHasNoRoomForGoOnInTheNext(int objects, int sheets) throws IOException {
        PlanReport report = new PlanPipeline(
                        "run",
                        EstateLoader.of(estate().many(objects, "table", "t").input()),
                        PlanOptions.DEFAULT,
                        InputLimits.DEFAULT,
                        StartingPoint.FRESH,
                        Clock.systemUTC())
                .run(progress -> {})
                .report();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        new WorkbookExport(out, 11).write(PlanSections.of(report));
        XSSFWorkbook book = Sheets.workbook(out.toByteArray());

        assertThat(book.getNumberOfSheets()).isEqualTo(4 + sheets);
        assertThat(Stream.of("Objects", "Objects 2", "Objects 3")
                        .limit(sheets)
                        .flatMap(name -> Sheets.column(Sheets.rows(book.getSheet(name)), "Id").stream()))
                .containsExactlyElementsOf(
                        report.objects().stream().map(PlannedObject::id).toList());
    }
}
