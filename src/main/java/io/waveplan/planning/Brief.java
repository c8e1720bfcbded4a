package io.waveplan.planning;

import io.waveplan.estate.Estate;
import io.waveplan.graph.ObjectGraph;
import java.util.BitSet;

/** All that is settled before any wave is drawn: the corrected graph, and what the options ask of each object. */
public final class Brief {
    private final PlanOptions options;
    private final UnitFinder finder;
    private final Corrections corrections;
    private final ObjectGraph graph;
    private final Precedence precedence;
    private final Phases phases;
    private final Pins pins;
    private final Weights weights;
    private final Grouping grouping;
    private final Bands bands;
    private final BitSet splitComponents = new BitSet();

    /**
     * Applies the options to an estate.
     *
     * @param earlier the steering of an earlier plan. What is carried over from it lapses where it no longer fits
     * @throws SteeringException if the steering names what the estate doesn't hold
     */
    Brief(Estate estate, PlanOptions options, Steering earlier) {
        this.options = options;
        finder = new UnitFinder(estate);
        corrections = Corrections.of(estate, finder, options.steering(), earlier);
        graph = new ObjectGraph(corrections.estate());
        precedence = new Precedence(graph, options);
        phases = new Phases(graph);
        pins = Pins.of(graph, finder, options.steering(), earlier);
        weights = Weights.of(graph, options);
        grouping = Grouping.of(graph, options, precedence, phases, weights);
        bands = Bands.of(grouping);
        if (options.steering().splitCycles()) {
            Weights ofComponents = weights.ofGroups(graph.components().members());
            graph.components()
                    .cycles()
                    .filter(cycle -> ofComponents.share(cycle) > 1)
                    .forEach(splitComponents::set);
        }
    }

    public PlanOptions options() {
        return options;
    }

    /** The steering without what has lapsed. The options keep that, as its objects may come back, but a fresh plan refuses it. */
    public Steering steeringInForce() {
        return corrections.inForce().withPins(pins.inForce());
    }

    public UnitFinder finder() {
        return finder;
    }

    public Corrections corrections() {
        return corrections;
    }

    public ObjectGraph graph() {
        return graph;
    }

    public Precedence precedence() {
        return precedence;
    }

    public Phases phases() {
        return phases;
    }

    public Pins pins() {
        return pins;
    }

    /** Whether the object is in a cycle that is too large for a wave, and may be spread over several. */
    public boolean isInSplitCycle(int object) {
        return splitComponents.get(graph.components().containing(object));
    }

    public boolean splitsAnyCycle() {
        return !splitComponents.isEmpty();
    }

    /** The kind of wave that the object has where no pin interferes. */
    public WaveKind kindOf(int object) {
        return grouping.stages().get(stageOf(object)).kind();
    }

    /** Objects with the same number are kept together by a lead or by the ordering. Lower numbers come first. */
    public int groupOf(int object) {
        return grouping.roles().get(stageOf(object)).group();
    }

    /** Whether it is a helper, or a helper needs it. */
    public boolean goesWithHelpers(int object) {
        return grouping.roles().get(stageOf(object)).footing() == Footing.HELPER;
    }

    /** The object's dependency level, from 1, in a plan with level ordering that has it in a level. */
    public int levelOf(int object) {
        return Grouping.levelOfGroup(groupOf(object) - precedence.leads().size()) + 1;
    }

    int stageOf(int object) {
        return grouping.stageOfComponent()[graph.components().containing(object)];
    }

    Weights weights() {
        return weights;
    }

    Grouping grouping() {
        return grouping;
    }

    /** The bands that a plan has to keep. Pins may bend those of the ordering. */
    Bands bindingBands() {
        return pins.isEmpty() ? bands : bands.firmOnly();
    }

    Bands bands() {
        return bands;
    }
}
