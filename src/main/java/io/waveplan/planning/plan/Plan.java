package io.waveplan.planning.plan;

import io.waveplan.estate.Phase;
import io.waveplan.graph.FlatArrays;
import io.waveplan.graph.ObjectGraph;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.problem.EffectivePhases;
import io.waveplan.planning.problem.PlanningProblem;
import io.waveplan.planning.problem.WaveKind;
import io.waveplan.planning.steering.PriorityGroups;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** The waves of an estate. Waves are indexed from 0 here; users count them from 1. */
public record Plan(PlanningProblem problem, List<PlannedWave> waves, PlanOrigin origin, WaveAssignment assignment) {

    /**
     * One batch, with its objects in deployment order.
     *
     * @param key the key of the baseline's wave that it continues; empty if it is new
     */
    public record PlannedWave(WaveKind kind, String key, IntList objects) {
        /** A wave is of the kind of its first object, unless pins have mixed in what the ordering keeps apart. */
        public static PlannedWave of(PlanningProblem problem, String key, IntList objects) {
            IntUnaryOperator classOf = object -> problem.ranks().classOfStage(problem.stageOf(object));
            int first = objects.getInt(0);
            boolean mixed = !problem.pins().isEmpty()
                    && objects.intStream().map(classOf).anyMatch(other -> other != classOf.applyAsInt(first));
            return new PlannedWave(mixed ? WaveKind.MIXED : problem.kindOf(first), key, objects);
        }
    }

    /** How the waves came about. */
    public enum PlanOrigin {
        /** Partitioned from the whole estate, with any pins applied afterwards. */
        FRESH,
        /** Kept from a baseline, with as few objects moved as its order allows. */
        REPAIRED,
        /** Kept from a baseline whose order was so far off that the fewest moves weren't searched for. */
        ROUGHLY_REPAIRED
    }

    public Plan(PlanningProblem problem, List<PlannedWave> waves, PlanOrigin origin) {
        this(
                problem,
                List.copyOf(waves),
                origin,
                WaveAssignment.of(waves, problem.graph().size()));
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

    /** All objects in deployment order. */
    public int[] order() {
        return FlatArrays.inverse(assignment.positionOf());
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
}
