package io.waveplan.intake;

import static org.assertj.core.api.SoftAssertions.assertSoftly;

import io.waveplan.estate.Estate;
import io.waveplan.estate.Name;
import io.waveplan.estate.Unit;
import io.waveplan.intake.input.InputLimits;
import io.waveplan.planning.options.GivenOptions;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.report.PlanPipeline;
import io.waveplan.report.StartingPoint;
import io.waveplan.report.sections.PlannedObject;
import io.waveplan.testing.Plans;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/**
 * Plans the {@code input} of each folder in {@code cases/sql}, and holds the plan against its {@code expect.json}. The
 * answers are model-labelled. A name there is the last part of an object's name, in lower case.
 */
class SqlCasesTest {
    private static final Path CASES = Path.of("src/test/resources/cases/sql");

    static List<String> cases() throws IOException {
        try (Stream<Path> folders = Files.list(CASES)) {
            return folders.map(folder -> folder.getFileName().toString())
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void givesItsExpectedPlan(String name) throws IOException {
        JsonNode expected = Plans.JSON.readTree(CASES.resolve(name + "/expect.json"));
        GivenOptions options = expected.has("options")
                ? Plans.JSON.treeToValue(expected.get("options"), GivenOptions.class)
                : GivenOptions.NONE;
        PlanPipeline.PlanAndReport result = new PlanPipeline(
                        "run",
                        EstateLoader.of(Plans.onDisk(CASES.resolve(name + "/input"))),
                        options.over(PlanOptions.DEFAULT),
                        InputLimits.DEFAULT,
                        StartingPoint.FRESH,
                        Clock.systemUTC())
                .run(progress -> {});

        Estate estate = result.plan().graph().estate();
        Map<String, String> names = new HashMap<>();
        estate.units().forEach(unit -> names.put(unit.id(), shortName(unit)));
        List<PlannedObject> objects = result.report().objects();
        List<String> order =
                objects.stream().map(object -> names.get(object.id())).toList();
        List<String> inUseCase = objects.stream()
                .filter(object -> object.useCase() != null)
                .map(object -> names.get(object.id()))
                .toList();
        List<String> missing = result.report().missingCodeUnits().codeUnits().stream()
                .map(unit -> names.get(unit.id()))
                .toList();
        List<List<String>> needs = needs(estate);

        assertSoftly(softly -> expected.forEachEntry((key, entries) -> {
            if (List.of("options", "fault", "from").contains(key)) {
                return;
            }
            for (JsonNode entry : entries) {
                List<String> pair = entry.isArray() ? Plans.strings(entry) : List.of();
                String one = entry.isArray() ? "" : entry.asString();
                String what = name + ": " + key + " " + entry;
                switch (key) {
                    case "objects" ->
                        softly.assertThat(Collections.frequency(order, one))
                                .as("%s among %s", what, order)
                                .isGreaterThanOrEqualTo(Collections.frequency(Plans.strings(entries), one));
                    case "needs" -> softly.assertThat(needs).as(what).contains(pair);
                    case "notNeeds" -> softly.assertThat(needs).as(what).doesNotContain(pair);
                    case "missing" -> softly.assertThat(missing).as(what).contains(one);
                    case "notMissing" -> softly.assertThat(missing).as(what).doesNotContain(one);
                    case "before" -> softly.assertThat(order).as(what).containsSubsequence(pair);
                    case "inUseCase" -> softly.assertThat(inUseCase).as(what).contains(one);
                    default -> softly.fail("%s: no such key", what);
                }
            }
        }));
    }

    /** The needs between planned objects. One for a missing unit of the right name doesn't count. */
    private static List<List<String>> needs(Estate estate) {
        List<List<String>> needs = new ArrayList<>();
        for (int unit = 0; unit < estate.units().size(); unit++) {
            for (int edge = estate.firstEdge(unit); edge < estate.endEdge(unit); edge++) {
                if (estate.exclusion(unit, edge) == null) {
                    needs.add(List.of(shortName(estate.unit(unit)), shortName(estate.unit(estate.target(edge)))));
                }
            }
        }
        return needs;
    }

    /** An object that is named by its path goes by its file's name. A routine goes without its signature. */
    private static String shortName(Unit unit) {
        String simple = unit.name().simple();
        boolean isPath = simple.contains("/") || simple.equals(unit.fileName());
        return Name.fold(isPath ? FilenameUtils.getBaseName(simple) : StringUtils.substringBefore(simple, '('));
    }
}
