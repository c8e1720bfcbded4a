package io.waveplan.planning.plan;

import io.waveplan.estate.Phase;
import io.waveplan.graph.ObjectGraph;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.problem.EffectivePhases;
import io.waveplan.planning.problem.PlanningProblem;
import io.waveplan.planning.problem.WaveKind;
import io.waveplan.planning.rules.RuleChecker;
import io.waveplan.planning.steering.PriorityGroups;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;

/** The waves of an estate. Waves are indexed from 0 here; users count them from 1. */
public final class Plan {
    private final PlanningProblem problem;
    private final List<PlannedWave> waves;
    private final PlanOrigin origin;
    private final WaveAssignment assignment;

    /**
     * One batch, with its objects in deployment order.
     *
     * @param key the key of the baseline's wave that it continues; empty if it is new
     */
    public record PlannedWave(WaveKind kind, String key, IntList objects) {}

    /** How the waves came about. */
    public enum PlanOrigin {
        /** Cut from the whole estate, and then bent to the pins if there are any. */
        FRESH,
        /** Kept from a baseline, with as few objects moved as its order allows. */
        REPAIRED,
        /** Kept from a baseline whose order was so far off that the fewest moves weren't searched for. */
        ROUGHLY_REPAIRED
    }

    public Plan(PlanningProblem problem, List<PlannedWave> waves, PlanOrigin origin) {
        this.problem = problem;
        this.waves = List.copyOf(waves);
        this.origin = origin;
        this.assignment = WaveAssignment.of(waves, problem.graph().size());
    }

    public PlanningProblem problem() {
        return problem;
    }

    public ObjectGraph graph() {
        return problem.graph();
    }

    public PlanOptions options() {
        return problem.options();
    }

    public PriorityGroups priorityGroups() {
        return problem.priorityGroups();
    }

    public EffectivePhases phases() {
        return problem.phases();
    }

    public List<PlannedWave> waves() {
        return waves;
    }

    public PlanOrigin origin() {
        return origin;
    }

    /** All objects in deployment order. */
    public int[] order() {
        return WaveAssignment.inverse(assignment.positionOf());
    }

    public int position(int object) {
        return assignment.positionOf()[object];
    }

    public int waveOf(int object) {
        return assignment.waveOf()[object];
    }

    /** 0 for priority objects, 2 for the ETL phase, and 1 for all others. */
    public int tier(int object) {
        return priorityGroups().groupOf(object) == PriorityGroups.PRIORITY
                ? 0
                : phases().of(object) == Phase.ETL ? 2 : 1;
    }

    /** How many objects the pins have put out of turn with the ordering. */
    public int strays() {
        return problem.pins().isEmpty() ? 0 : RuleChecker.countOutOfOrder(assignment, problem);
    }

    public WaveAssignment assignment() {
        return assignment;
    }
}
