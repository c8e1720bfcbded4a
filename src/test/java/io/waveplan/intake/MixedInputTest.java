package io.waveplan.intake;

import static io.waveplan.testing.Inputs.assertRefused;
import static io.waveplan.testing.Inputs.files;
import static io.waveplan.testing.Inputs.found;
import static io.waveplan.testing.Inputs.given;
import static io.waveplan.testing.Inputs.objects;
import static io.waveplan.testing.Inputs.read;
import static io.waveplan.testing.Inputs.workbook;
import static io.waveplan.testing.PlanAssert.assertThatPlan;
import static io.waveplan.testing.TestEstate.estate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waveplan.intake.format.ReadResult;
import io.waveplan.intake.input.Input;
import io.waveplan.intake.input.InputLimits;
import io.waveplan.testing.Packed;
import io.waveplan.testing.Plans;
import io.waveplan.testing.TestEstate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What happens to the files that lie beside the real input. */
class MixedInputTest {
    private static final TestEstate ESTATE =
            estate().table("d.s.t").table("d.x.t").view("d.s.v").needs("d.s.t");

    private static Packed tables() {
        return files("objects.csv", "name,type\nt,table\nv,view", "dependencies.csv", "name,referenced_name\nv,t");
    }

    static Stream<Arguments> strays() {
        return Stream.of(
                Arguments.of("notes.json", "{\"todo\": "),
                Arguments.of("empty.json", ""),
                Arguments.of("build.json", "{\"source\": \"src\", \"target\": \"out\"}"),
                Arguments.of("app.json", "{\"id\": \"app\", \"files\": [\"a\"]}"),
                Arguments.of("team.csv", "name,email\nfinance,\"unclosed"),
                Arguments.of("pets.csv", "name,type\nrex,dog"),
                Arguments.of("redirects.csv", "from,to\n/a,/b"),
                Arguments.of("budget.xlsx", "not a workbook"),
                Arguments.of("plan.csv", "Wave,Name,Type\n1,old,TABLE"),
                Arguments.of("assessment/members.csv", "object_name,type\nold,table"),
                Arguments.of("old/TopLevelCodeUnits.NA.csv", "CodeUnit,CodeUnitId\nCREATE TABLE,old"));
    }

    @ParameterizedTest
    @MethodSource("strays")
    void aStrayFileHidesNothing(String name, String content) {
        ReadResult reading = read(found(tables().add(name, content)));

        assertThat(objects(reading)).containsExactly("t TABLE", "v VIEW");
        assertThat(reading.warnings()).singleElement().asString().startsWith("Not used: in.zip/" + name);
        assertThat(objects(read(found(files("estate.jsonl", ESTATE.jsonLines(), name, content)))))
                .hasSize(3);
    }

    @Test
    void anExportedWorkbookIsNoInput() throws IOException {
        byte[] export = workbook(
                "Waves",
                "Wave,Name\n1,Tables",
                "Objects",
                "Wave,Name,Type\n1,old,TABLE",
                "Cycles",
                "Cycle",
                "Missing",
                "Name");

        assertThat(objects(read(found(tables().add("plan.xlsx", export))))).containsExactly("t TABLE", "v VIEW");
        assertRefused(Plans.upload("plan.xlsx", export)).hasMessageContaining("plan.xlsx: it is an exported plan");
    }

    @Test
    void anEarlierPlanIsNoInput() {
        ReadResult reading = read(found(
                tables().add("assessment/waves_analysis_1.json", ESTATE.plan().toString())));

        assertThat(objects(reading)).containsExactly("t TABLE", "v VIEW");
        assertThat(reading.warnings()).isEmpty();
    }

    @Test
    void aFolderMayBeNamedAssessment() {
        assertThat(objects(read(found(files("assessment/objects.csv", "name,type\nt,table")))))
                .containsExactly("t TABLE");
    }

    @Test
    void aFolderNamedRegistryWithoutEntriesHidesNothing(@TempDir Path folder) throws IOException {
        files("registry/README.md", "", "exports/objects.csv", "name,type\nt,table")
                .writeTo(folder);

        assertThat(objects(read(Plans.onDisk(folder)))).containsExactly("t TABLE");
    }

    @Test
    void aBrokenFileAmongLooseEntriesFailsTheRun() {
        assertRefused(found(Packed.registry("units/", ESTATE).add("units/x.json", "{\"id\": \"x")))
                .hasMessageContaining("units/x.json");
    }

    @Test
    void aTableThatCannotBeReadFailsTheRun() {
        assertRefused(found(tables().add("more_dependencies.csv", "v,w")))
                .hasMessageContaining("more_dependencies.csv, line 1");
    }

    @Test
    void namesEveryGivenFileThatIsNotUsed() {
        Packed files = tables().add("estate.jsonl", ESTATE.jsonLines())
                .add("notes.pdf", "%PDF")
                .add("x.csv", "a,b")
                .add("manifest.json", DbtTest.manifest(12, List.of(DbtTest.node("model.p.a", "s", "view")), List.of()));

        ReadResult reading = read(given(files));

        assertThat(reading.format()).isEqualTo("scaiRegistry");
        assertThat(String.join("\n", reading.warnings()))
                .contains("objects.csv", "dependencies.csv", "notes.pdf", "x.csv", "manifest.json");
    }

    @Test
    void sizesBesideARegistryMakeALargeTable(@TempDir Path project) throws IOException {
        Packed.registry("registry/", ESTATE)
                .add("sizes.csv", "name,rows\n[S].[T],\"20,000,000\"\nt,5\ngone,1")
                .writeTo(project);

        assertThatPlan(Plans.of(Plans.onDisk(project)))
                .hasObject("d.s.t", "transfer", "'pipeline'")
                .hasObject("d.x.t", "transfer", "'direct'")
                .has("/metadata/input/rowsUsed", "1")
                .has("/metadata/input/reportedRows/0/reason", "'unmatchedSize'")
                .has("/metadata/input/reportedRows/1/reason", "'ambiguousSize'");
    }

    @Test
    void sizesBesideScriptsKeepTheirDialect(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("t.sql"), "CREATE TABLE t (id NUMBER, note VARCHAR2(10));");
        Files.writeString(folder.resolve("sizes.csv"), "name,rows\nt,5");

        ReadResult read = EstateReader.read(Plans.onDisk(folder), InputLimits.DEFAULT, units -> {});

        assertThat(read.estate().unit(0).volume().rows()).isEqualTo(5);
        assertThat(read.sqlDialect().isGeneric()).isFalse();
    }

    @Test
    void aFaultInTheSizesFailsTheRun() {
        assertRefused(found(Packed.registry("registry/", ESTATE).add("sizes.csv", "name,rows\nt,lots")))
                .hasMessageContaining("sizes.csv, line 2");
    }

    @Test
    void anInputWithoutObjectsListsWhatWasLookedFor() {
        assertRefused(found(files("team.csv", "name,email\nfinance,x")))
                .hasMessageContainingAll("SCAI", "SnowConvert", "dbt", "xlsx", "team.csv");
    }

    @Test
    void everyFormatKeepsToTheLimits() throws IOException {
        List<String> models = List.of(DbtTest.node("model.p.a", "s", "view"), DbtTest.node("model.p.b", "s", "view"));
        InputLimits oneUnit = new InputLimits(1 << 20, 5, 1, 100);
        Map<Input, InputLimits> cases = Map.of(
                given(tables()), oneUnit,
                given(files("d.csv", "name,referenced_name\na,b")), oneUnit,
                given(files("manifest.json", DbtTest.manifest(12, models, List.of()))), oneUnit,
                given(files(
                                "TopLevelCodeUnits.csv",
                                "CodeUnit,CodeUnitId\nCREATE TABLE,a\nCREATE TABLE,b",
                                "ObjectReferences.csv",
                                "No references")),
                        oneUnit,
                given(files("objects.csv", "name\na.t\nb.t\nv", "d.csv", "name,referenced_name\nv,t")),
                        new InputLimits(1 << 20, 5, 100, 1),
                Plans.upload("e.xlsx", workbook("Objects", "name\nt")), new InputLimits(500, 5, 100, 100));

        cases.forEach((input, limits) -> assertThatThrownBy(() -> EstateReader.read(input, limits, units -> {}))
                .hasMessageContaining("which is the limit"));
    }
}
