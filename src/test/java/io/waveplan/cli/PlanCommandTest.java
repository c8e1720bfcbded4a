package io.waveplan.cli;

import static io.waveplan.testing.Finished.command;
import static io.waveplan.testing.PlanAssert.assertThatPlan;
import static io.waveplan.testing.TestEstate.estate;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.testing.Finished;
import io.waveplan.testing.Packed;
import io.waveplan.testing.Plans;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class PlanCommandTest {
    @TempDir
    Path project;

    @BeforeEach
    void writeProject() throws IOException {
        Packed.registry("registry/", estate().table("t").view("v").needs("t").procedure("@p"))
                .writeTo(project);
    }

    @Test
    void writesThePlanUnderTheProjectAndPrintsItsWaves() {
        Finished run = command("plan", project);

        assertThat(run.exitCode()).isZero();
        assertThat(run.out()).contains("    2      1  Views: v", "Objects: 3. Waves: 3.");
        assertThat(project.resolve("assessment").toFile().list())
                .singleElement()
                .asString()
                .matches("waves_analysis_\\d{8}_\\d{6}\\.json");
    }

    @Test
    void updatesTheRegistryOnlyWhenAsked() throws IOException {
        Path view = project.resolve("registry/v.json");
        command("plan", project);
        assertThat(view).content().doesNotContain("planning");

        Finished first = command("plan", project, "--update-registry", "--no-category-waves");
        Finished second =
                command("plan", project.resolve("registry"), "--update-registry", "--no-category-waves", "--json");

        assertThat(first.out()).contains("Registry: 3 updated, 0 unchanged.");
        assertThat(second.out()).contains("registry: 0 updated, 3 unchanged");
        JsonNode ofView = Plans.JSON.readTree(view).get("planning");
        JsonNode ofTable =
                Plans.JSON.readTree(project.resolve("registry/t.json")).get("planning");
        assertThat(ofView.get("wave").intValue()).isEqualTo(1);
        assertThat(ofTable.get("waveRank").intValue())
                .isBetween(1, ofView.get("waveRank").intValue() - 1);
    }

    @Test
    void refusesBeforePlanningToUpdateWhatIsNoRegistryFolder() throws IOException {
        Path archive = Files.write(
                project.resolve("project.zip"), Packed.folder(project).zip());

        Finished run = command("plan", archive, "--update-registry");

        assertThat(run.exitCode()).isEqualTo(2);
        assertThat(run.err()).contains("no SCAI registry to update");
        assertThat(project.resolve("assessment")).doesNotExist();
    }

    @Test
    void saysWhereThePlanIsIfTheUpdateFails() throws IOException {
        Files.writeString(project.resolve("registry/list.json"), "[{\"id\": \"x\"}]");

        Finished run = command("plan", project, "--update-registry");

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.err()).contains("list.json", "Nothing was written to the registry", "waves_analysis_");
    }

    @Test
    void neverWritesOverAnEarlierPlan() {
        for (int run = 0; run < 3; run++) {
            assertThat(command("plan", project.resolve("registry")).exitCode()).isZero();
        }

        assertThat(project.resolve("assessment").toFile().list()).hasSize(3);
    }

    @Test
    void takesTheFlagsOfScaiAndPrintsOnlyJson() {
        Finished run = command(
                "plan",
                project,
                "--min-size",
                1,
                "--max-size",
                5,
                "--prioritize",
                "@p",
                "--prioritize",
                "a,b",
                "--no-category-waves",
                "--json");

        ObjectNode line = (ObjectNode) Plans.JSON.readTree(run.out());
        assertThatPlan(Plans.JSON.readTree(Path.of(line.remove("output_json").asString())))
                .deploysExactly("@p", "t", "v")
                .has("/metadata/parameters/prioritizePatterns", "['@p', 'a,b']")
                .has("/metadata/parameters/ordering", "'dependency'");
        assertThat(line)
                .isEqualTo(
                        Plans.json(
                                "{'sub_skill': 'waves-generator', 'status': 'ok', 'summary': '1 partitions, 0 sccs, 3 objects', 'error': null}"));
        assertThat(run.err()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "--min-size=9 --max-size=3, 2, minSize is 9",
        "--max-size=many, 2, many",
        "--bogus, 2, --bogus",
        "--no-category-waves --ordering=category, 2, contradicts",
        "no/such/path, 1, no such file or folder"
    })
    void aFailureIsJsonTooAndWritesNothing(String arguments, int exitCode, String cause) {
        Finished run = command(Stream.concat(Stream.of("plan", project, "--json"), Stream.of(arguments.split(" ")))
                .toArray());

        JsonNode line = Plans.JSON.readTree(run.out());
        assertThat(run.exitCode()).isEqualTo(exitCode);
        assertThat(line.get("status").asString()).isEqualTo("error");
        assertThat(line.get("output_json").isNull()).isTrue();
        assertThat(line.get("error").asString()).contains(cause);
        assertThat(project.resolve("assessment")).doesNotExist();
    }

    @Test
    void theOutputCannotReplaceAnInput() throws IOException {
        Path input = Files.writeString(
                project.resolve("estate.json"), estate().table("t").jsonLines());

        assertThat(command("plan", input, "--output", input).err()).contains("which is the input");
        assertThat(command("plan", project, "--output", project.resolve("registry/t.json"))
                        .exitCode())
                .isEqualTo(2);
        assertThat(command("plan", project, "--output", input).err()).contains("lies in the input");
        assertThat(input).hasContent(estate().table("t").jsonLines());
    }

    @Test
    void theOutputReplacesAnEarlierPlanInTheProject() {
        assertThat(command("plan", project, "--output", project.resolve("plan.json"))
                        .exitCode())
                .isZero();
        assertThat(command("plan", project, "--output", project.resolve("plan.json"))
                        .exitCode())
                .isZero();
    }

    @Test
    void aNameCannotSteerTheTerminal() throws IOException {
        Path input = Files.writeString(
                project.resolve("estate.json"), estate().table("a\u001b[2Jb").jsonLines());

        assertThat(command("plan", input).out()).contains("a?[2Jb");
    }
}
