package io.waveplan;

import static io.waveplan.testing.PlanAssert.assertThatPlan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.waveplan.planning.options.Ordering;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.testing.Packed;
import io.waveplan.testing.Plans;
import io.waveplan.testing.Reference;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Holds plans against real estates' known answers, and against a checker that shares no code with the product. */
class ReferenceTest {
    @TempDir
    Path scratch;

    @Test
    void plansARealScaiProjectLikeScai() {
        Path project = Reference.data("scai-redshift");
        JsonNode scai = Plans.JSON.readTree(project.resolve("assessment/waves_analysis_20260812_175215.json"));

        JsonNode plan = Plans.of(Plans.onDisk(project));

        assertThatPlan(plan)
                .has("/graphSummary/nodes", "29")
                .has("/graphSummary/edges", "14")
                .has("/graphSummary/connectivity/weaklyConnectedCodeUnits", "18")
                .has("/cycles", "[]")
                .hasWaveKinds("table", "view", "procedure");
        assertThat(plan.get("missingCodeUnits")).isEqualTo(scai.get("missingCodeUnits"));
        assertHasEveryField(plan, scai, "");
    }

    @Test
    void aZippedProjectGivesTheSamePlan() throws IOException {
        Path project = Reference.data("scai-redshift");

        JsonNode zipped =
                Plans.of(Plans.upload("project.zip", Packed.folder(project).zip()));

        assertThat(Plans.content(zipped)).isEqualTo(Plans.content(Plans.of(Plans.onDisk(project))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"scai-redshift", "warehouse", "chain", "ring", "star", "deep", "isolated"})
    void theCheckerFindsEveryRuleKept(String shape) {
        Path input = shape.startsWith("scai")
                ? Reference.data(shape)
                : Reference.makeEstate(400, shape, scratch.resolve("estate.jsonl"));
        List<PlanOptions> variants = new ArrayList<>();
        for (Ordering ordering : List.of(Ordering.CATEGORY, Ordering.DEPENDENCY, Ordering.LEVEL)) {
            for (List<String> patterns : List.of(List.<String>of(), List.of("p_1*", "[dbo].o1?3", "*campaign*"))) {
                variants.add(Plans.options(40, 80, patterns, ordering));
                variants.add(Plans.options(10, 30, patterns, ordering));
                variants.add(Plans.options(1, 1, patterns, ordering));
            }
        }

        IntStream.range(0, variants.size()).parallel().forEach(variant -> {
            JsonNode plan = Plans.of(Plans.onDisk(input), variants.get(variant));
            Path file = scratch.resolve("plan-" + variant + ".json");
            Plans.JSON.writeValue(file, plan);

            JsonNode figures = Reference.checkPlan(input, file);

            assertThat(plan.at("/statistics/insideShare").asDouble())
                    .isCloseTo(figures.get("insideShare").asDouble(), within(0.00011));
            assertThat(plan.at("/statistics/waitsFor").asDouble())
                    .isCloseTo(figures.get("waitsFor").asDouble(), within(0.011));
        });
    }

    private static void assertHasEveryField(JsonNode ours, JsonNode theirs, String path) {
        assertThat(ours.getNodeType()).as(path).isEqualTo(theirs.getNodeType());
        if (theirs.isObject()) {
            theirs.forEachEntry((field, value) -> assertHasEveryField(ours.path(field), value, path + "/" + field));
        } else if (theirs.isArray() && !theirs.isEmpty()) {
            assertHasEveryField(ours.path(0), theirs.get(0), path + "/0");
        }
    }
}
