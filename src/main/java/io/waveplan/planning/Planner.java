package io.waveplan.planning;

import static java.util.Objects.requireNonNullElse;

import io.waveplan.estate.Estate;
import io.waveplan.graph.Digraph;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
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
        Brief brief = new Brief(estate, options, Steering.NONE);
        Blocks blocks = Blocks.of(brief);
        Digraph blocksOfWave = new Partitioner(brief.grouping().stages(), Cancellation.byCurrentThread())
                .partition(blocks.dag(), blocks.weights());
        List<Plan.Wave> waves = IntStream.range(0, blocksOfWave.nodeCount())
                .mapToObj(wave -> wave(brief, "", blocks.expand(blocksOfWave.targets(wave))))
                .toList();
        Plan plan = new Plan(brief, waves, Plan.Origin.FRESH);
        return Verifier.verified(
                brief.pins().isEmpty()
                        ? plan
                        : new Plan(brief, Pinning.bend(plan).waves(), Plan.Origin.FRESH));
    }

    /** Keeps the baseline's waves, and each object in its wave unless a rule forces it out. A pin that is carried over may have a new number in the plan's options. */
    public static Plan repair(Estate estate, PlanOptions options, Baseline baseline) {
        Brief brief = new Brief(estate, options, baseline.steering());
        Places places = Places.of(baseline, brief.graph());
        PlanOptions earlier = requireNonNullElse(baseline.options(), options);
        Repair.Mode mode = options.minSize() > earlier.minSize() ? Repair.Mode.JOIN_SMALL : Repair.Mode.HOLD_STILL;

        Steering carried = options.groupsLike(earlier) ? baseline.steering() : null;
        return Verifier.verified(Pinning.repair(estate, brief, places, carried, mode));
    }

    /** A plan that was made before, as it is; empty if it isn't a right plan of this estate. */
    public static Optional<Plan> restore(Estate estate, PlanOptions options, List<Baseline.Wave> waves) {
        Brief brief = new Brief(estate, options, options.steering());
        Places places = Places.of(new Baseline(waves, options), brief.graph());
        int[] order = Places.inverse(places.positionOf());
        if (waves.stream().mapToLong(wave -> wave.ids().size()).sum() != order.length
                || waves.stream().anyMatch(wave -> wave.ids().isEmpty())
                || ArrayUtils.contains(places.waveOf(), Places.NONE)) {
            return Optional.empty();
        }
        List<Plan.Wave> restored = new ArrayList<>();
        int start = 0;
        for (Baseline.Wave wave : waves) {
            restored.add(wave(
                    brief,
                    wave.key(),
                    IntList.of(
                            Arrays.copyOfRange(order, start, start + wave.ids().size()))));
            start += wave.ids().size();
        }
        return Optional.of(new Plan(brief, restored, Plan.Origin.REPAIRED))
                .filter(plan -> Verifier.fault(plan).isEmpty());
    }

    /** A wave is of the kind of its first object, unless pins have mixed in what the ordering keeps apart. */
    static Plan.Wave wave(Brief brief, String key, IntList objects) {
        IntUnaryOperator segment = object -> brief.bands().segmentOfStage(brief.stageOf(object));
        int first = objects.getInt(0);
        boolean mixed = !brief.pins().isEmpty()
                && objects.intStream().map(segment).anyMatch(other -> other != segment.applyAsInt(first));
        return new Plan.Wave(mixed ? WaveKind.MIXED : brief.kindOf(first), key, objects);
    }
}
