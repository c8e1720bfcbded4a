package io.waveplan.cli;

import static io.waveplan.testing.Sheets.column;
import static io.waveplan.testing.Shop.shop;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.testing.Finished;
import io.waveplan.testing.Plans;
import io.waveplan.testing.Sheets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputFormatTest {
    private Path folder;

    @BeforeEach
    void writeProject(@TempDir Path temporary) throws IOException {
        folder = temporary;
        Files.writeString(folder.resolve("shop.jsonl"), shop().jsonLines());
    }

    @Test
    void theExtensionChoosesTheFormatInAnyLetterCase() throws IOException {
        assertThat(column(Sheets.csv(written("plan.Csv")), "Name")).hasSize(7).contains("Shop.report.Umsätze");
        assertThat(column(Sheets.rows(Sheets.workbook(written("plan.XLSX")).getSheet("Objects")), "Order"))
                .containsExactly(1L, 2L, 3L, 4L, 5L, 6L, 7L);
        assertThat(written("plan.Html"))
                .asString(UTF_8)
                .startsWith("<!DOCTYPE html>")
                .contains("Shop.report.Umsätze");
    }

    @ParameterizedTest
    @ValueSource(strings = {"plan.json", "csv", "plan.csv.out", "plan-1.2"})
    void otherNamesGetJson(String name) throws IOException {
        assertThat(Plans.JSON.readTree(written(name)).get("objects")).hasSize(7);
    }

    @ParameterizedTest
    @ValueSource(strings = {"plan.htm", "plan.XLS", "plan.tsv", "plan.csv.gz"})
    void aFormatThatIsNotWrittenIsRefused(String name) {
        Finished finished = Finished.command("plan", folder, "--output", folder.resolve(name));

        assertThat(finished.exitCode()).isEqualTo(2);
        assertThat(finished.err()).contains(name, ".json, .csv, .xlsx or .html");
        assertThat(folder.resolve(name)).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"objects.csv", "objects.xlsx", "objects.html"})
    void inTheInputOnlyAnEarlierExportIsReplaced(String name) throws IOException {
        Path file = Files.writeString(folder.resolve(name), "name,type\nt,table\n");

        assertThat(Finished.command("plan", folder, "--output", file).err()).contains("is no earlier plan");
        assertThat(file).hasContent("name,type\nt,table\n");

        written(name);
        assertThat(Finished.command("plan", folder, "--output", file).exitCode())
                .isZero();
    }

    private byte[] written(String name) throws IOException {
        Finished finished = Finished.command("plan", folder.resolve("shop.jsonl"), "--output", folder.resolve(name));
        assertThat(finished.exitCode()).as(finished.err()).isZero();
        return Files.readAllBytes(folder.resolve(name));
    }
}
