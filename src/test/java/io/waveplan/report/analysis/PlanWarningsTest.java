package io.waveplan.report.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import io.waveplan.estate.EstateBuilder;
import io.waveplan.estate.Name;
import io.waveplan.estate.Need;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Relations;
import io.waveplan.estate.Unit;
import io.waveplan.planning.Planner;
import io.waveplan.planning.options.NamedEdge;
import io.waveplan.planning.options.Pin;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.plan.Baseline;
import io.waveplan.planning.plan.Plan;
import java.util.List;
import org.junit.jupiter.api.Test;

class PlanWarningsTest {
    @Test
    void carriedSteeringIsNamedOnlyWhereItNoLongerFits() {
        EstateBuilder estate = new EstateBuilder();
        estate.add(Unit.of("a", Name.of("a"), ObjectType.TABLE), List.of(new Need("b", Relations.NONE)), "");
        estate.add(Unit.of("b", Name.of("b"), ObjectType.TABLE), List.of(), "");
        PlanOptions options = PlanOptions.DEFAULT
                .withEdges(
                        List.of(new NamedEdge("a", "b"), new NamedEdge("a", "gone")),
                        List.of(new NamedEdge("b", "a"), new NamedEdge("gone", "b")))
                .withPins(List.of(new Pin("a", 1), new Pin("gone", 1)));
        Baseline baseline = new Baseline(List.of(new Baseline.BaselineWave("key", List.of("a", "b", "gone"))), options);

        Plan plan = Planner.repair(estate.build(), options, baseline);

        assertThat(PlanWarnings.of(plan, options))
                .containsExactly(
                        MessageCode.OBSOLETE_IGNORED_EDGE.with("a", "gone"),
                        MessageCode.OBSOLETE_ADDED_EDGE.with("gone", "b"),
                        MessageCode.OBSOLETE_PIN.with("gone"));
    }
}
