package io.waveplan;

import static io.waveplan.testing.PlanAssert.assertThatPlan;
import static io.waveplan.testing.TestEstate.estate;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.testing.Api;
import io.waveplan.testing.Api.Answer;
import io.waveplan.testing.Api.Form;
import io.waveplan.testing.Finished;
import io.waveplan.testing.Jar;
import io.waveplan.testing.Packed;
import io.waveplan.testing.Plans;
import io.waveplan.testing.TestEstate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The built jar as users run it: copied out of the checkout, in a process of its own. */
class JarIT {
    @TempDir
    Path folder;

    @Test
    void plansTheSampleFromTheCommandLine() throws IOException {
        Packed.folder(Plans.SAMPLE).writeTo(folder);

        Finished run = Finished.run(new Jar(folder).command(List.of(), "plan", "--json"));

        assertThatPlan(Plans.JSON.readTree(Path.of(
                        Plans.JSON.readTree(run.out()).get("output_json").asString())))
                .has("/statistics/cycles", "2")
                .has("/missingCodeUnits/codeUnits/0/canonicalName", "'Treasury.dbo.FxRate'")
                .deploys("sales.fn_nextreceiptcode")
                .before("sales.payment");
        assertThat(folder.resolve("data")).doesNotExist();
    }

    @Test
    void holdsTheSampleAndTheReportsTemplates() throws IOException {
        Jar jar = new Jar(folder);
        try (Jar.Service service = jar.serve(List.of())) {
            Api api = service.api();
            String home = api.send(api.request("POST", "/console/sample", new Api.Form().field("maxSize", "80")))
                    .header("Location");
            assertThat(api.poll(home + "/plan.json")
                            .json()
                            .at("/statistics/objects")
                            .asInt())
                    .isEqualTo(288);
        }

        Finished run = Finished.run(jar.command(List.of(), "plan", Plans.SAMPLE, "--output", "report.html", "--json"));

        assertThat(Plans.JSON.readTree(run.out()).get("status").asString())
                .as(run.err())
                .isEqualTo("ok");
        assertThat(folder.resolve("report.html")).content(UTF_8).contains("Treasury.dbo.FxRate holds up 4 objects");
    }

    /** The lock needs a native library, which has to be unpacked from a jar inside the jar. */
    @Test
    @EnabledOnOs({OS.LINUX, OS.MAC})
    void updatesARegistry() throws IOException {
        Packed.registry("registry/", TestEstate.estate().table("t")).writeTo(folder);

        Finished run = Finished.run(new Jar(folder).command(List.of(), "plan", "--update-registry"));

        assertThat(run.out()).as(run.err()).contains("1 updated");
        assertThat(folder.resolve("registry/t.json")).content().contains("waveRank");
    }

    @Test
    void thePlanIsTheSameOnAnyNumberOfThreads() throws IOException {
        Files.writeString(folder.resolve("estate.jsonl"), tangle(20_000).jsonLines());
        Jar jar = new Jar(folder);

        List<JsonNode> plans = Stream.of(1, 2, 7)
                .map(threads -> {
                    Finished run = Finished.run(jar.command(
                            List.of("-XX:ActiveProcessorCount=" + threads),
                            "plan",
                            "estate.jsonl",
                            "--output",
                            "plan.json"));
                    assertThat(run.exitCode()).as(run.err()).isZero();
                    return Plans.content(Plans.JSON.readTree(folder.resolve("plan.json")));
                })
                .toList();

        assertThat(plans.stream().distinct().count()).isEqualTo(1);
    }

    @Test
    void anAcceptedRunAndAStoredPlanSurviveAKill() throws IOException {
        Jar jar = new Jar(folder);
        Form large = new Form().file("estate.jsonl", tangle(60_000).jsonLines().getBytes(UTF_8));
        Answer stored;
        Answer accepted;
        try (Jar.Service service = jar.serve(List.of())) {
            stored = service.api()
                    .sendAndWait(service.api()
                            .post(new Form()
                                    .file("small.jsonl", tangle(10).jsonLines().getBytes(UTF_8))));
            accepted = service.api().send(service.api().post(large));
        }

        try (Jar.Service restarted = jar.serve(List.of())) {
            assertThat(restarted.api().get(stored.header("Location")).body()).isEqualTo(stored.body());
            assertThat(restarted
                            .api()
                            .poll(accepted.header("Location"))
                            .json()
                            .at("/graphSummary/nodes")
                            .asInt())
                    .isEqualTo(60_000);
        }
    }

    private static TestEstate tangle(int size) {
        Random random = new Random(size);
        TestEstate estate = estate().table("o0");
        for (int object = 1; object < size; object++) {
            estate.unit(random.nextBoolean() ? "table" : "view", "o" + object);
            random.ints(2, Math.max(0, object - 200), object).forEach(needed -> estate.needs("o" + needed));
        }
        return estate;
    }
}
