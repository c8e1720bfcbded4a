package io.waveplan.projects;

import static io.waveplan.projects.ProjectApiTest.chain;
import static io.waveplan.testing.TestProject.ok;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.testing.Api;
import io.waveplan.testing.ServiceTest;
import io.waveplan.testing.TestEstate;
import io.waveplan.testing.TestProject;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What stays true of generated waves while people work on them. */
class GeneratedWavesTest extends ServiceTest {
    @Test
    void aNameFollowsTheMembersUntilTheWaveStarts() {
        TestProject project = TestProject.generated(api, chain().table("u"));
        assertThat(names(project)).containsExactly("Level 1: t and 1 more", "Level 2: v", "Level 3: p");

        ok(project.move("v", 1, false));
        assertThat(names(project)).containsExactly("Level 1: t and 2 more", "Level 1: empty", "Level 2: p");

        ok(project.move("t", 3, true));
        assertThat(names(project)).containsExactly("Level 1: u", "Level 1: empty", "Level 1: p and 2 more");

        project.approveAndStart(3);
        ok(project.transition("exclude", "p", "u"));
        assertThat(names(project)).containsExactly("Level 1: empty", "Level 1: empty", "Level 1: p and 2 more");
    }

    @Test
    void levelsGoOnAfterTheWavesThatStay() {
        TestProject project = TestProject.generated(api, chain());
        project.approveAndStart(1);

        assertThat(project.generate("").get("waves").findValuesAsString("name"))
                .containsExactly("Level 2: v", "Level 3: p");
    }

    @Test
    void orderPassesThroughAnExcludedObject() {
        TestProject project = TestProject.of(
                api,
                TestEstate.estate().table("a").needs("x").view("x").needs("z").view("z"));

        project.generate(", 'exclude': ['x'], 'maxSize': 1");

        assertThat(project.waves()).containsExactly("1: z", "2: a");

        ok(project.move("a", 1, true));
        ok(project.move("z", 2, true));

        assertThat(project.waves()).last().isEqualTo("2: z a");
    }

    @Test
    void aUseCaseKeepsItsName() {
        TestProject project = TestProject.of(api, chain());
        project.generate(", 'useCases': [{'name': 'Billing', 'patterns': ['v']}], 'ordering': 'dependency'");

        ok(project.move("p", 1, false));

        assertThat(names(project).get(0)).isEqualTo("Billing: v and 2 more");
    }

    @Test
    void excludeSparesWhatIsClaimedOrApprovedAndSaysSo() {
        TestProject project = TestProject.generated(api, chain());
        project.approve(1);
        ok(project.as("ann").transition("begin", "v"));

        JsonNode report = project.as("bob").generate(", 'exclude': ['*']");

        assertThat(report.at("/warnings/0").asString()).contains("frozen wave: t, v.");
        assertThat(project.waves()).containsExactly("1: t", "2: v");
        assertThat(project.stateOf("p")).isEqualTo("excluded");
    }

    @ParameterizedTest
    @ValueSource(strings = {"'maxBytes': 100", "'maxEffortHours': 10", "'maxSize': 1"})
    void whatGivesWayToAHandMadeWaveIsCutAtEveryLimit(String limit) {
        TestProject project = TestProject.create(api);
        ok(project.upload(
                "",
                new Api.Form()
                        .file(
                                "objects.csv",
                                "name,type,bytes,effort_hours\na,table,60,6\nb,table,60,6\nv,view,,\n".getBytes(UTF_8))
                        .file("dependencies.csv", "object,depends_on\nv,a\nv,b\n".getBytes(UTF_8))));
        project.addWave("Pilot", "v");

        project.generate(", " + limit);

        assertThat(project.waves()).containsExactly("1: a", "2: b", "3: v");
        assertThat(names(project)).containsExactly("Tables: a", "Tables: b", "Pilot");
    }

    private static List<String> names(TestProject project) {
        return project.all("/waves").stream()
                .map(wave -> wave.get("name").asString())
                .toList();
    }
}
