package io.waveplan.planning;

import io.waveplan.estate.Estate;
import io.waveplan.graph.Digraph;
import io.waveplan.graph.FlatArrays;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.partition.Condensation;
import io.waveplan.planning.partition.MultilevelPartitioner;
import io.waveplan.planning.plan.Baseline;
import io.waveplan.planning.plan.Plan;
import io.waveplan.planning.plan.WaveAssignment;
import io.waveplan.planning.problem.PlanningProblem;
import io.waveplan.planning.repair.PlanRepair;
import io.waveplan.planning.rules.PlanVerifier;
import io.waveplan.planning.steering.SteeringException;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ArrayUtils;

/**
 * Plans an estate. The same estate and options give the same plan, whatever the order of the input and the number of
 * threads: no search is bounded by time, and every tie is broken by number.
 *
 * <p>Each method verifies its plan. It throws {@link SteeringException} if the steering can't be followed, and
 * {@link CancellationException} soon after the calling thread is interrupted.
 */
public final class Planner {
    private Planner() {}

    public static Plan plan(Estate estate, PlanOptions options) {
        PlanningProblem problem = PlanningProblem.of(estate, options, PlanOptions.DEFAULT);
        Condensation condensation = Condensation.of(problem);
        Digraph nodesOfWave =
                new MultilevelPartitioner(problem.stages()).partition(condensation.dag(), condensation.weights());
        List<Plan.PlannedWave> waves = IntStream.range(0, nodesOfWave.nodeCount())
                .mapToObj(wave -> Plan.PlannedWave.of(problem, "", condensation.expand(nodesOfWave.targets(wave))))
                .toList();
        Plan plan = new Plan(problem, waves, Plan.PlanOrigin.FRESH);
        return PlanVerifier.verified(
                problem.pins().isEmpty()
                        ? plan
                        : new Plan(problem, PlanRepair.applyPins(plan).waves(), Plan.PlanOrigin.FRESH));
    }

    /**
     * Keeps the baseline's waves, and each object in its wave unless a rule forces it out. A pin that is carried over
     * may have a new number in the plan's options.
     */
    public static Plan repair(Estate estate, PlanOptions options, Baseline baseline) {
        return PlanVerifier.verified(PlanRepair.repair(estate, options, baseline));
    }

    /** A plan that was made before, as it is; empty if it isn't a valid plan of this estate. */
    public static Optional<Plan> restore(Estate estate, PlanOptions options, List<Baseline.BaselineWave> waves) {
        PlanningProblem problem = PlanningProblem.of(estate, options, options);
        WaveAssignment assignment = WaveAssignment.of(new Baseline(waves, options), problem.graph());
        int[] order = FlatArrays.inverse(assignment.positionOf());
        if (waves.stream().mapToLong(wave -> wave.ids().size()).sum() != order.length
                || waves.stream().anyMatch(wave -> wave.ids().isEmpty())
                || ArrayUtils.contains(assignment.waveOf(), WaveAssignment.NONE)) {
            return Optional.empty();
        }
        List<Plan.PlannedWave> restored = new ArrayList<>();
        int start = 0;
        for (Baseline.BaselineWave wave : waves) {
            int end = start + wave.ids().size();
            restored.add(Plan.PlannedWave.of(problem, wave.key(), IntList.of(Arrays.copyOfRange(order, start, end))));
            start = end;
        }
        return Optional.of(new Plan(problem, restored, Plan.PlanOrigin.REPAIRED))
                .filter(PlanVerifier::isValid);
    }
}
