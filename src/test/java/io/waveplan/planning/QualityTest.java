package io.waveplan.planning;

import static io.waveplan.testing.PlanAssert.assertThatPlan;
import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.estate.Estate;
import io.waveplan.intake.EstateReader;
import io.waveplan.intake.input.InputLimits;
import io.waveplan.planning.options.Ordering;
import io.waveplan.planning.options.PlanOptions;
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

/** Guards what makes a plan good. The floors lie a few percent under what the planner reaches. */
class QualityTest {

    @ParameterizedTest
    @CsvSource({
        "WAREHOUSE, DEPENDENCY, 0.70, 7.3",
        "WAREHOUSE, CATEGORY, 0.345, 9.8",
        "MARTS, DEPENDENCY, 0.43, 3.4",
    })
    void aGeneratedEstateKeepsItsNeedsInside(Shape shape, Ordering ordering, double insideShare, double waitsFor) {
        assertQuality(shape.estate(4000, 1), ordering, insideShare, waitsFor);
    }

    @ParameterizedTest
    @CsvSource({
        "pnnl-dms, DEPENDENCY, 0.42, 11.3",
        "gitlab-analytics, DEPENDENCY, 0.71, 3.8",
        "tuva, DEPENDENCY, 0.72, 3.4",
        "pnnl-dms, CATEGORY, 0.15, 10.0",
        "gitlab-analytics, CATEGORY, 0.62, 5.7",
        "tuva, CATEGORY, 0.69, 3.9",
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

        assertThatPlan(estate.plan(PlanOptions.of(10, 80, List.of(), null))).has("/statistics/insideShare", "1.0");
    }

    private static void assertQuality(Estate estate, Ordering ordering, double insideShare, double waitsFor) {
        WaveDependencies links = WaveDependencies.of(Planner.plan(estate, PlanOptions.of(40, 80, List.of(), ordering)));

        assertThat(links.insideShare())
                .as("insideShare, with waitsFor %s", links.waitsFor())
                .isGreaterThanOrEqualTo(insideShare);
        assertThat(links.waitsFor()).as("waitsFor").isLessThanOrEqualTo(waitsFor);
    }
}
