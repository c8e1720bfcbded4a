package io.waveplan.waves;

import static io.waveplan.testing.Sheets.column;
import static io.waveplan.testing.Shop.planned;
import static io.waveplan.testing.Shop.shop;
import static io.waveplan.testing.TestEstate.estate;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waveplan.testing.Api;
import io.waveplan.testing.Api.Answer;
import io.waveplan.testing.Finished;
import io.waveplan.testing.Plans;
import io.waveplan.testing.ServiceTest;
import io.waveplan.testing.Sheets;
import io.waveplan.testing.TestEstate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.simple.JdbcClient;

class ExportTest extends ServiceTest {

    @Test
    void theCsvHasOneRowAnObjectInDeploymentOrder() {
        String plan = planned(api, shop());
        Answer answer = api.get(plan + "/export?format=CSV");
        List<List<String>> rows = Sheets.csv(answer.body());

        assertThat(answer.header("Content-Type")).isEqualTo("text/csv;charset=UTF-8");
        assertThat(answer.header("Content-Disposition")).matches("attachment; filename=\"waves_\\d{8}_\\d{6}\\.csv\"");
        assertThat(answer.body()).startsWith(0xEF, 0xBB, 0xBF).endsWith('\r', '\n');
        assertThat(column(rows, "Id"))
                .isEqualTo(api.get(plan)
                        .json()
                        .get("partitions")
                        .valueStream()
                        .flatMap(wave -> Plans.strings(wave.get("deploymentOrder")).stream())
                        .toList());
        assertThat(rows)
                .contains(List.of(
                        "6",
                        "3",
                        "Shop.report.Close",
                        "PROCEDURE",
                        "Procedures: report.Close",
                        "Needs something missing; Conversion needs attention",
                        "Require Attention",
                        "4",
                        "1",
                        "5",
                        "1",
                        "1",
                        "",
                        "Legacy.dbo.Audit; Legacy.dbo.FxRate",
                        "",
                        "",
                        "close"));
        assertThat(column(rows, "Pulled forward by")).containsOnly("", "Shop.sales.Invoice");
    }

    @Test
    void theWorkbookTellsThePlanByNamesAndNumbers() {
        XSSFWorkbook book = workbook(shop());

        assertThat(book)
                .extracting(sheet -> sheet.getSheetName())
                .containsExactly("Summary", "Waves", "Objects", "Cycles", "Missing");
        assertThat(Sheets.rows(book.getSheet("Summary")).stream()
                        .map(row -> row.stream().limit(2).toList()))
                .contains(
                        List.of("Objects", 7L),
                        List.of("Waves", 4L),
                        List.of("In a cycle", 2L),
                        List.of("Missing objects", 2L),
                        List.of("TABLE", 3L));
        List<List<Object>> waves = Sheets.rows(book.getSheet("Waves"));
        assertThat(column(waves, "Contents")).containsExactly("3 TABLE, 1 FUNCTION", "1 VIEW", "1 PROCEDURE", "1 ETL");
        assertThat(column(waves, "Waits for")).containsExactly("", "Wave 1", "Wave 2", "Waves 1-3");
        assertThat(column(waves, "Needs something missing")).containsExactly(0L, 1L, 1L, 0L);
        List<List<Object>> cycles = Sheets.rows(book.getSheet("Cycles"));
        List<Object> members = column(cycles, "Object");
        assertThat(members).containsExactlyInAnyOrder("Shop.sales.Customer", "Shop.sales.Order");
        assertThat(column(cycles, "Needs that are met later")).containsExactly(members.get(1) + " (FOREIGN KEY)", "");
        assertThat(cycles.get(1).get(6))
                .asString()
                .contains("Shop.sales.Customer → Shop.sales.Order", "Shop.sales.Order → Shop.sales.Customer");
        assertThat(Sheets.rows(book.getSheet("Missing")).stream().skip(1))
                .containsExactly(
                        List.of("Legacy.dbo.FxRate", 2L, "Shop.report.Umsätze", "VIEW", 2L),
                        List.of("Legacy.dbo.FxRate", 2L, "Shop.report.Close", "PROCEDURE", 3L),
                        List.of("Legacy.dbo.Audit", 1L, "Shop.report.Close", "PROCEDURE", 3L));
    }

    @Test
    void everyTableHasAFrozenHeaderAndAFilterOverAllItsRows() {
        XSSFWorkbook book = workbook(estate().many(2100, "table", "a_name_that_is_longer_than_the_least_width_"));

        for (String name : List.of("Waves", "Objects", "Cycles", "Missing")) {
            XSSFSheet sheet = book.getSheet(name);
            assertThat(sheet.getPaneInformation().isFreezePane()).isTrue();
            assertThat(sheet.getPaneInformation().getHorizontalSplitPosition()).isEqualTo((short) 1);
            assertThat(sheet.getCTWorksheet().getAutoFilter().getRef())
                    .matches("A1:[A-Z]" + (sheet.getLastRowNum() + 1));
        }
        assertThat(column(Sheets.rows(book.getSheet("Objects")), "Name"))
                .hasSize(2100)
                .doesNotHaveDuplicates();
        assertThat(book.getSheet("Objects").getColumnWidth(2) / 256).isBetween(46, 63);
    }

    @Test
    void aNameStaysText() {
        record Case(String name, String inCsv, String inWorkbook) {
            static Case unchanged(String name) {
                return new Case(name, name, name);
            }

            static Case formula(String name) {
                return new Case(name, "'" + name, name);
            }
        }
        List<Case> cases = List.of(
                Case.formula("=1+1"),
                Case.formula("+1"),
                Case.formula("-1"),
                Case.formula("@SUM"),
                Case.formula("＝1"),
                Case.formula(" =2"),
                new Case("a;=1+1", "a;'=1+1", "a;=1+1"),
                new Case("a\n=3", "a\n'=3", "a\n=3"),
                new Case("a\0b\033c\uFFFF", "a␀b␛c�", "a␀b␛c�"),
                Case.unchanged("顧客 עברית 😀"),
                Case.unchanged("a,\"b\" <c> & d\r\ne"),
                Case.unchanged("Load_x0020_Orders_x0041_"),
                Case.unchanged("007"),
                Case.unchanged("a-b"));
        TestEstate estate = estate();
        cases.forEach(each -> estate.table(each.name()));
        String plan = planned(api, estate);
        XSSFSheet objects =
                Sheets.workbook(api.get(plan + "/export?format=xlsx").body()).getSheet("Objects");
        List<Object> names = column(Sheets.rows(objects), "Name");

        assertThat(column(Sheets.csv(api.get(plan + "/export?format=csv").body()), "Name"))
                .containsExactlyInAnyOrderElementsOf(
                        cases.stream().map(Case::inCsv).toList());
        assertThat(names)
                .containsExactlyInAnyOrderElementsOf(
                        cases.stream().map(Case::inWorkbook).toList());
        assertThat(objects.getRow(names.indexOf("=1+1") + 1)
                        .getCell(2)
                        .getCellStyle()
                        .getDataFormatString())
                .isEqualTo("@");
    }

    @Test
    void aTextThatIsTooLongForACellIsKeptWholeInParts() {
        List<String> missing = IntStream.range(1000, 3000)
                .mapToObj(number -> "😀".repeat(20) + number)
                .toList();
        XSSFWorkbook book = workbook(estate().view("v").needs(missing.toArray(String[]::new)));
        List<Object> parts = column(Sheets.rows(book.getSheet("Long texts")), "Content");

        assertThat(column(Sheets.rows(book.getSheet("Objects")), "Missing objects")
                        .get(0))
                .asString()
                .startsWith(missing.get(0))
                .endsWith("(whole in the sheet Long texts, text 1)");
        assertThat(parts)
                .hasSize(3)
                .allSatisfy(part -> assertThat(part).asString().hasSizeLessThan(32_768));
        assertThat(StringUtils.join(parts, "")).isEqualTo(String.join("; ", missing));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            format=pdf             | format | format can't be 'pdf'. Give csv, xlsx or html.
            ''                     | format | format is missing
            format=csv&format=xlsx | format | Give it once
            format=csv&wave=1      | wave   | is no parameter of this call
            """)
    void aBadQueryIsRefused(String query, String field, String detail) {
        Answer answer = api.get(planned(api, shop()) + "/export?" + query);

        assertThat(answer.status()).isEqualTo(400);
        assertThat(answer.text("field")).isEqualTo(field);
        assertThat(answer.text("detail")).contains(detail);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/export?format=csv", "/objects"})
    void aRunWithoutAPlanAnswersAsItselfDoes(String call) {
        String failed = api.sendAndWait(api.post(new Api.Form().file("a.jsonl", "{\"id\": ".getBytes(UTF_8))))
                .header("Location");

        assertThat(api.get(failed + call).status()).isEqualTo(422);
        assertThat(api.get("/waves/none" + call).text("code")).isEqualTo("run-not-found");
    }

    @Test
    void aDownloadThatFailsHalfwayDoesNotPassForWhole(@Autowired JdbcClient jdbc) {
        String plan = planned(api, estate().many(3000, "table", "t"));
        jdbc.sql("update run_chunks set content = substr(content, 1, length(content) - 100) where run_id = ?")
                .param(StringUtils.substringAfterLast(plan, '/'))
                .update();

        assertThatThrownBy(() -> api.get(plan)).hasCauseInstanceOf(IOException.class);
        Answer notBegun = api.get(plan + "/export?format=csv");
        assertThat(notBegun.text("code")).isEqualTo("internal-error");
        assertThat(notBegun.header("Content-Disposition")).isNull();
    }

    @Test
    void theCommandLineWritesTheSameCsv(@TempDir Path folder) throws IOException {
        Finished.command(
                "plan",
                Files.writeString(folder.resolve("shop.jsonl"), shop().jsonLines()),
                "--output",
                folder.resolve("plan.csv"));

        assertThat(folder.resolve("plan.csv"))
                .hasBinaryContent(
                        api.get(planned(api, shop()) + "/export?format=csv").body());
    }

    private XSSFWorkbook workbook(TestEstate estate) {
        return Sheets.workbook(
                api.get(planned(api, estate) + "/export?format=xlsx").body());
    }
}
