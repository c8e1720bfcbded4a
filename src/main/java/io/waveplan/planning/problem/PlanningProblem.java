package io.waveplan.planning.problem;

import io.waveplan.estate.Estate;
import io.waveplan.graph.ObjectGraph;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.steering.EstateCorrections;
import io.waveplan.planning.steering.PinnedObjects;
import io.waveplan.planning.steering.PriorityGroups;
import io.waveplan.planning.steering.SteeringException;
import io.waveplan.planning.steering.UnitFinder;
import java.util.BitSet;
import java.util.List;

/** The input of the algorithms: the corrected graph, and what the options ask of each object. */
public final class PlanningProblem {
    private final PlanOptions options;
    private final UnitFinder finder;
    private final EstateCorrections corrections;
    private final ObjectGraph graph;
    private final PriorityGroups priorityGroups;
    private final EffectivePhases phases;
    private final PinnedObjects pins;
    private final NodeWeights weights;
    private final Staging staging;
    private final PrecedenceRanks ranks;
    private final BitSet splitComponents = new BitSet();

    /**
     * Applies the options to an estate.
     *
     * @param earlier the steering of an earlier plan. What is carried over from it is skipped where it no longer fits
     * @throws SteeringException if the steering names what the estate doesn't hold
     */
    public PlanningProblem(Estate estate, PlanOptions options, PlanOptions earlier) {
        this.options = options;
        finder = new UnitFinder(estate);
        corrections = EstateCorrections.of(estate, finder, options, earlier);
        graph = new ObjectGraph(corrections.estate());
        priorityGroups = new PriorityGroups(graph, options);
        phases = new EffectivePhases(graph);
        pins = PinnedObjects.of(graph, finder, options, earlier);
        weights = NodeWeights.of(graph, options);
        staging = Staging.of(graph, options, priorityGroups, phases, weights);
        ranks = PrecedenceRanks.of(staging);
        if (options.splitCycles()) {
            NodeWeights ofComponents = weights.ofGroups(graph.components().members());
            graph.components()
                    .cycles()
                    .filter(cycle -> ofComponents.largestShare(cycle) > 1)
                    .forEach(splitComponents::set);
        }
    }

    public PlanOptions options() {
        return options;
    }

    /** The steering without what is obsolete. The options keep that, as its objects may come back, but a fresh plan refuses it. */
    public PlanOptions steeringInForce() {
        return corrections.effectiveSteering().withPins(pins.effectivePins());
    }

    public UnitFinder finder() {
        return finder;
    }

    public EstateCorrections corrections() {
        return corrections;
    }

    public ObjectGraph graph() {
        return graph;
    }

    public PriorityGroups priorityGroups() {
        return priorityGroups;
    }

    public EffectivePhases phases() {
        return phases;
    }

    public PinnedObjects pins() {
        return pins;
    }

    /** Whether the object is in a cycle that is too large for a wave, and may be spread over several. */
    public boolean isInSplitCycle(int object) {
        return splitComponents.get(graph.components().componentOf(object));
    }

    public boolean splitsAnyCycle() {
        return !splitComponents.isEmpty();
    }

    /** The kind of wave that the object has where no pin interferes. */
    public WaveKind kindOf(int object) {
        return staging.stages().get(stageOf(object)).kind();
    }

    /** Objects with the same number are kept together by a priority group or by the ordering. Lower numbers come first. */
    public int groupOf(int object) {
        return staging.contents().get(stageOf(object)).group();
    }

    /** Whether it is a helper, or a helper needs it. */
    public boolean goesWithHelpers(int object) {
        return staging.contents().get(stageOf(object)).prerequisite() == PrerequisiteKind.HELPER;
    }

    /** The object's dependency level, from 1, in a plan with level ordering that has it in a level. */
    public int levelOf(int object) {
        return Staging.levelOfGroup(groupOf(object) - priorityGroups.groups().size()) + 1;
    }

    public int stageOf(int object) {
        return stageOfComponent(graph.components().componentOf(object));
    }

    public int stageOfComponent(int component) {
        return staging.stageOfComponent()[component];
    }

    public NodeWeights weights() {
        return weights;
    }

    public List<Stage> stages() {
        return staging.stages();
    }

    /** The ranks that a plan has to keep. Pins may override those of the ordering. */
    public PrecedenceRanks enforcedRanks() {
        return pins.isEmpty() ? ranks : ranks.hardOnly();
    }

    public PrecedenceRanks ranks() {
        return ranks;
    }
}
