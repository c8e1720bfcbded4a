package io.waveplan.planning;

import static io.waveplan.testing.PlanAssert.assertThatPlan;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.estate.Estate;
import io.waveplan.intake.EstateReader;
import io.waveplan.intake.input.InputLimits;
import io.waveplan.planning.options.Ordering;
import io.waveplan.report.analysis.WaveDependencies;
import io.waveplan.testing.Plans;
import io.waveplan.testing.Reference;
import io.waveplan.testing.Shape;
import io.waveplan.testing.TestEstate;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Guards what makes a plan good. Each floor and ceiling lies within 3% of what the planner reaches. */
class QualityTest {

    @ParameterizedTest
    @CsvSource({
        "WAREHOUSE, DEPENDENCY, 0.71, 7.2",
        "WAREHOUSE, CATEGORY, 0.349, 9.3",
        "MARTS, DEPENDENCY, 0.446, 3.4",
    })
    void aGeneratedEstateKeepsItsNeedsInside(Shape shape, Ordering ordering, double insideShare, double waitsFor) {
        assertQuality(shape.estate(4000, 1), ordering, insideShare, waitsFor);
    }

    @ParameterizedTest
    @CsvSource({
        "pnnl-dms, DEPENDENCY, 0.436, 9.25",
        "gitlab-analytics, DEPENDENCY, 0.715, 3.4",
        "tuva, DEPENDENCY, 0.72, 2.7",
        "pnnl-dms, CATEGORY, 0.154, 6.76",
        "gitlab-analytics, CATEGORY, 0.628, 3.35",
        "tuva, CATEGORY, 0.715, 2.87",
    })
    void aRealEstateKeepsItsNeedsInside(String name, Ordering ordering, double insideShare, double waitsFor)
            throws IOException {
        assertQuality(
                EstateReader.read(Plans.onDisk(Reference.data(name)), InputLimits.DEFAULT, count -> {})
                        .estate(),
                ordering,
                insideShare,
                waitsFor);
    }

    @Test
    void groupsThatFitAWaveAreNeverParted() {
        Random random = new Random(1);
        TestEstate estate = TestEstate.estate();
        for (int group = 0; group < 30; group++) {
            List<String> names = random.ints(10 + random.nextInt(71), 0, Integer.MAX_VALUE)
                    .mapToObj(number -> "o" + number)
                    .toList();
            estate.view(names.get(0));
            IntStream.range(1, names.size())
                    .forEach(member -> estate.view(names.get(member))
                            .needs(names.get(random.nextInt(member)), names.get(member - 1)));
        }

        assertThatPlan(estate.plan(Plans.options(10, 80, List.of(), null))).has("/statistics/insideShare", "1.0");
    }

    private static void assertQuality(Estate estate, Ordering ordering, double insideShare, double waitsFor) {
        WaveDependencies links = WaveDependencies.of(Planner.plan(estate, Plans.options(40, 80, List.of(), ordering)));

        assertThat(links.insideShare())
                .as("insideShare, with waitsFor %s", links.waitsFor())
                .isGreaterThanOrEqualTo(insideShare);
        assertThat(links.waitsFor()).as("waitsFor").isLessThanOrEqualTo(waitsFor);
    }
}
