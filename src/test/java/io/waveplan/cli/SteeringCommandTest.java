package io.waveplan.cli;

import static io.waveplan.testing.Finished.command;
import static io.waveplan.testing.TestEstate.estate;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.testing.Finished;
import io.waveplan.testing.Packed;
import io.waveplan.testing.Plans;
import io.waveplan.testing.TestEstate;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SteeringCommandTest {
    @TempDir
    Path project;

    private Path first;

    @BeforeEach
    void plan() throws IOException {
        write(estate().table("t")
                .table("old")
                .view("v")
                .needs("t")
                .procedure("p")
                .needs("v"));
        first = project.resolve("assessment/first.json");
        assertThat(command("plan", project, "--exclude", "old", "--pin", "v=2", "--output", first)
                        .exitCode())
                .isZero();
    }

    @Test
    void explainsFromTheNewestPlan() {
        command("plan", project, "--use-case", "Sales=v", "--add-edge", "t", "old");

        Finished run = command("explain", "old", project);

        assertThat(run.out())
                .contains("old (TABLE) in wave 1", "the use case 'Sales'", "v -> t -> old", "Downstream: 3");
        assertThat(Plans.JSON
                        .readTree(command("explain", "p", project, "--json").out())
                        .get("earliestWave")
                        .asInt())
                .isEqualTo(2);
    }

    @Test
    void replansWithTheEarlierOptionsAndComparesPlans() throws IOException {
        write(estate().table("t").table("old").view("v").needs("t", "p").procedure("p"));
        assertThat(command("explain", "v", project, "--plan", first).err()).contains("plan --based-on");

        Finished replanned = command("plan", project, "--based-on", first);
        Finished dropped = command("plan", project, "--based-on", first, "--drop", "exclude");

        assertThat(replanned.out())
                .contains("0 added, 0 removed, 1 moved", "p, from the old wave 3 to wave 2: It is needed by v");
        assertThat(dropped.out()).contains("1 added");
        assertThat(command("diff", "--against", first, project).out()).contains("added: old (TABLE) in wave 1");
    }

    @Test
    void checksATableAndNeverOverwritesIt() throws IOException {
        Path table = Files.writeString(project.resolve("waves.csv"), "name,wave\nt,2\nold,1\nv,1\np,2\n");

        Finished run = command("plan", project, "--check", table);

        assertThat(run.exitCode()).isEqualTo(3);
        assertThat(run.out()).contains("line 4: v in wave 1 needs t in wave 2.", "1 moved");
        assertThat(command("plan", project, "--check", table, "--output", table).exitCode())
                .isEqualTo(2);
    }

    @Test
    void saysWhatIsWrongWithAFlag() {
        assertThat(command("plan", project, "--pin", "v").err()).contains("needs a wave of 1 or more");
        assertThat(command("plan", project, "--based-on", project.resolve("registry/t.json"))
                        .err())
                .contains("not the JSON of a plan");
        assertThat(command("plan", project, "--pin", "t=2", "--pin", "p=1").err())
                .contains("p -> v -> t");
    }

    private void write(TestEstate estate) throws IOException {
        Packed.registry("registry/", estate).writeTo(project);
    }

    @Test
    void explainAndDiffReadTheFilesAsThePlanDid(@TempDir Path folder) throws IOException {
        Files.write(
                folder.resolve("a.sql"), "create table płatność (id int)".getBytes(Charset.forName("windows-1250")));
        Path plan = project.resolve("assessment/scripts.json");
        command("plan", folder, "--dialect", "oracle", "--encoding", "1250", "--output", plan);

        assertThat(command("explain", "płatność", folder, "--plan", plan).out()).contains("in wave 1");
        assertThat(command("diff", "--against", plan, "--plan", plan, folder).out())
                .contains("0 added, 0 removed");
        assertThat(command("explain", "płatność", folder, "--plan", plan, "--encoding", "UTF-8")
                        .err())
                .contains("a.sql, line 1");
    }
}
