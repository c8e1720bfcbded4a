package io.waveplan.planning.problem;

import io.waveplan.estate.Estate;
import io.waveplan.estate.Unit;
import io.waveplan.graph.ObjectGraph;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.steering.EstateCorrections;
import io.waveplan.planning.steering.PinnedObjects;
import io.waveplan.planning.steering.PriorityGroups;
import io.waveplan.planning.steering.SteeringException;
import io.waveplan.planning.steering.UnitFinder;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The input of the algorithms: the corrected graph, and what the options ask of each object.
 *
 * @param splitComponents the cycles that are too large for a wave, and may be spread over several
 */
public record PlanningProblem(
        PlanOptions options,
        UnitFinder finder,
        EstateCorrections corrections,
        ObjectGraph graph,
        PriorityGroups priorityGroups,
        EffectivePhases phases,
        PinnedObjects pins,
        NodeWeights weights,
        List<Stage> stages,
        int[] stageOfComponent,
        PrecedenceRanks ranks,
        BitSet splitComponents) {

    /**
     * Applies the options to an estate.
     *
     * @param earlier the options of an earlier plan. What is carried over from them is skipped where it no longer fits
     * @throws SteeringException if the options name what the estate doesn't hold
     */
    public static PlanningProblem of(Estate estate, PlanOptions options, PlanOptions earlier) {
        UnitFinder finder = new UnitFinder(estate);
        EstateCorrections corrections = EstateCorrections.of(estate, finder, options, earlier);
        ObjectGraph staged = new ObjectGraph(corrections.estate());
        PriorityGroups priorityGroups = new PriorityGroups(staged, options);
        EffectivePhases phases = new EffectivePhases(staged);
        PinnedObjects pins = PinnedObjects.of(staged, finder, options, earlier);
        NodeWeights weights =
                NodeWeights.of(staged.objects().stream().map(Unit::volume).toList(), options);
        Staging staging = Staging.of(staged, options, priorityGroups, phases, weights);
        // The rules for priority and orderings go by the objects in scope alone, so this order holds within them.
        int[] stageOf = IntStream.range(0, staged.size())
                .map(object -> staging.stageOfComponent()[staged.components().componentOf(object)])
                .toArray();
        ObjectGraph graph = staged.withOrderThroughScope((object, needed) -> stageOf[needed] <= stageOf[object]);
        int[] stageOfComponent = IntStream.range(0, graph.components().count())
                .map(component -> stageOf[graph.components().firstMember(component)])
                .toArray();

        BitSet split = new BitSet();
        if (options.splitCycles()) {
            NodeWeights ofComponents = weights.ofGroups(graph.components().members());
            graph.components()
                    .cycles()
                    .filter(cycle -> ofComponents.largestShare(cycle) > 1)
                    .forEach(split::set);
        }
        return new PlanningProblem(
                options,
                finder,
                corrections,
                graph,
                priorityGroups,
                phases,
                pins,
                weights,
                staging.stages(),
                stageOfComponent,
                PrecedenceRanks.of(staging.stages()),
                split);
    }

    /** Without obsolete pins and edges. A re-plan keeps those, as their objects may come back; a fresh plan refuses them. */
    public PlanOptions steeringInForce() {
        return corrections.effectiveSteering().withPins(pins.effectivePins());
    }

    public boolean isInSplitCycle(int object) {
        return splitComponents.get(graph.components().componentOf(object));
    }

    public boolean splitsAnyCycle() {
        return !splitComponents.isEmpty();
    }

    /** The kind of wave that the object has where no pin interferes. */
    public WaveKind kindOf(int object) {
        return stages.get(stageOf(object)).kind();
    }

    /** Objects with the same number are kept together by a priority group or by the ordering. Lower numbers come first. */
    public int groupOf(int object) {
        return stages.get(stageOf(object)).group();
    }

    /** Whether it is a helper, or a helper needs it. */
    public boolean goesWithHelpers(int object) {
        return stages.get(stageOf(object)).prerequisite() == PrerequisiteKind.HELPER;
    }

    /** The object's dependency level, from 1, in a plan with level ordering that has it in a level. */
    public int levelOf(int object) {
        return Staging.levelOfGroup(groupOf(object) - priorityGroups.groups().size()) + 1;
    }

    public int stageOf(int object) {
        return stageOfComponent[graph.components().componentOf(object)];
    }

    /** The ranks that a plan has to keep. Pins may override those of the ordering. */
    public PrecedenceRanks enforcedRanks() {
        return pins.isEmpty() ? ranks : ranks.hardOnly();
    }
}
