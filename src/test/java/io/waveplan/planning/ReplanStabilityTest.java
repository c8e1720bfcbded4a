package io.waveplan.planning;

import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.estate.Estate;
import io.waveplan.planning.options.Ordering;
import io.waveplan.planning.options.Pin;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.plan.Baseline;
import io.waveplan.planning.plan.Plan;
import io.waveplan.planning.rules.RuleChecker;
import io.waveplan.report.sections.PlanChanges;
import io.waveplan.testing.Growth;
import io.waveplan.testing.Plans;
import io.waveplan.testing.Shape;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** How much of a large plan stays where it was. */
class ReplanStabilityTest {
    private static final Estate WAREHOUSE = Shape.WAREHOUSE.estate(20_000, 11);

    @ParameterizedTest
    @EnumSource(Ordering.class)
    void twoHundredNewObjectsMoveAtMostAHundredOthers(Ordering ordering) {
        PlanOptions options = PlanOptions.DEFAULT.with(ordering);
        Plan plan = Planner.plan(WAREHOUSE, options);
        Baseline baseline = SteeringPropertyTest.baselineOf(plan, 0);

        Plan repaired = Planner.repair(
                Growth.of(WAREHOUSE, 200, ordering == Ordering.LEVEL ? 0 : 40, new Random(5)), options, baseline);

        PlanChanges.ChangeCounts counts =
                SteeringPropertyTest.changes(baseline, repaired).summary();
        assertThat(counts.added()).isEqualTo(200);
        assertThat(counts.moved()).isLessThanOrEqualTo(100);
        assertThat(counts.wavesAdded()).isLessThanOrEqualTo(ordering == Ordering.LEVEL ? 20 : 8);
    }

    @Test
    void aCarriedPinCostsNoOtherObjectItsPlace() {
        Plan free = Planner.plan(WAREHOUSE, PlanOptions.DEFAULT);
        PlanOptions pinned = PlanOptions.DEFAULT.withPins(List.of(new Pin(
                free.graph().unit(free.order()[free.graph().size() - 1]).id(),
                free.waves().size())));
        Baseline baseline = SteeringPropertyTest.baselineOf(Planner.plan(WAREHOUSE, pinned), 0);

        for (PlanOptions options : List.of(
                PlanOptions.DEFAULT,
                Plans.options(null, 50, List.of(), null),
                Plans.options(70, 160, List.of(), null))) {
            Plan plan = Planner.repair(
                    Growth.of(WAREHOUSE, 2_000, 100, new Random(1)), options.withPins(pinned.pins()), baseline);
            Pin held = plan.options().pins().get(0);

            assertThat(RuleChecker.countOutOfOrder(plan)).isZero();
            assertThat(SteeringPropertyTest.baselineOf(plan, 1)
                            .waves()
                            .get(held.wave() - 1)
                            .ids())
                    .contains(held.object());
        }
    }

    @Test
    void aRaisedMinimumJoinsWavesAndALoweredMaximumSplitsThem() {
        Baseline baseline = SteeringPropertyTest.baselineOf(Planner.plan(WAREHOUSE, PlanOptions.DEFAULT), 0);

        Plan joined = Planner.repair(WAREHOUSE, Plans.options(100, 200, List.of(), null), baseline);
        Plan split = Planner.repair(WAREHOUSE, Plans.options(30, 60, List.of(), null), baseline);

        int above = baseline.waves().stream()
                .mapToInt(wave -> Math.max(0, wave.ids().size() - 60))
                .sum();
        assertThat(joined.waves().size()).isLessThan(baseline.waves().size() * 6 / 10);
        assertThat(SteeringPropertyTest.changes(baseline, split).summary().moved())
                .isEqualTo(above);
    }
}
