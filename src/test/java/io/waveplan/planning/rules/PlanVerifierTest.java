package io.waveplan.planning.rules;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waveplan.estate.Estate;
import io.waveplan.estate.EstateBuilder;
import io.waveplan.estate.Name;
import io.waveplan.estate.Need;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Relations;
import io.waveplan.estate.Unit;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.plan.Plan;
import io.waveplan.planning.problem.PlanningProblem;
import io.waveplan.planning.problem.WaveKind;
import io.waveplan.testing.Plans;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The verifier must refuse each kind of wrong plan. */
class PlanVerifierTest {
    /** Objects 0 to 3: a, b that needs a, and the cycle of c and d. */
    private static final Estate ESTATE = estate(Map.of("a", "a", "b", "a", "c", "d", "d", "c"));

    @ParameterizedTest
    @CsvSource({
        "01|2, id d breaks the rule 'complete'",
        "01|23|1, an object is planned twice",
        "10|23, id b breaks the rule 'order'",
        "1|0|23, id b breaks the rule 'order'",
        "01|2|3, id d breaks the rule 'cycle'",
        "0|123, id b breaks the rule 'size'",
        "01||23, an empty wave"
    })
    void refuses(String waves, String fault) {
        assertThatThrownBy(() -> PlanVerifier.verified(plan(waves, List.of()))).hasMessageEndingWith(fault);
    }

    @Test
    void refusesADelayedPriority() {
        PlanVerifier.verified(plan("23|01", List.of("c")));

        assertThatThrownBy(() -> PlanVerifier.verified(plan("01|23", List.of("c"))))
                .hasMessageContaining("rule 'priority'");
    }

    private static Plan plan(String waves, List<String> patterns) {
        List<Plan.PlannedWave> parsed = Stream.of(waves.split("\\|", -1))
                .map(wave -> new Plan.PlannedWave(
                        WaveKind.MIXED, "", IntArrayList.toList(wave.chars().map(digit -> digit - '0'))))
                .toList();
        return new Plan(
                PlanningProblem.of(ESTATE, Plans.options(1, 2, patterns, null), PlanOptions.DEFAULT),
                parsed,
                Plan.PlanOrigin.FRESH);
    }

    private static Estate estate(Map<String, String> needs) {
        EstateBuilder estate = new EstateBuilder();
        needs.forEach((id, needed) ->
                estate.add(Unit.of(id, Name.of(id), ObjectType.OTHER), List.of(new Need(needed, Relations.NONE)), ""));
        return estate.build();
    }
}
