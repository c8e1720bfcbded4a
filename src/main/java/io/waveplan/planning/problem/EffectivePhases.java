package io.waveplan.planning.problem;

import io.waveplan.estate.Phase;
import io.waveplan.graph.Digraph;
import io.waveplan.graph.FlatArrays;
import io.waveplan.graph.ObjectGraph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * Each object's phase: the earliest of its own and that of anything that needs it.
 *
 * <pre>
 * table t, with a default that calls function f, which reads view v
 *   own:     t TABLE, f FUNCTION, v VIEW
 *   planned: t TABLE, f TABLE (pulled by t), v TABLE (pulled by f)
 * </pre>
 *
 * One breadth-first search a phase, earliest first, so each object is visited once: O(n + m).
 */
public final class EffectivePhases {
    private static final int NONE = -1;

    private final Phase[] phases;
    private final int[] pulledBy;

    public EffectivePhases(ObjectGraph graph) {
        phases = new Phase[graph.size()];
        pulledBy = FlatArrays.filled(graph.size(), NONE);
        Arrays.setAll(phases, object -> graph.unit(object).ownPhase());

        for (Phase phase : Phase.values()) {
            pullInto(phase, graph.allNeeds());
        }
    }

    public Phase of(int object) {
        return phases[object];
    }

    /** The object whose need brought this one into an earlier phase than its own. */
    public OptionalInt pulledBy(int object) {
        return pulledBy[object] == NONE ? OptionalInt.empty() : OptionalInt.of(pulledBy[object]);
    }

    private void pullInto(Phase phase, Digraph needs) {
        IntArrayList queue =
                IntArrayList.toList(IntStream.range(0, phases.length).filter(object -> phases[object] == phase));
        for (int next = 0; next < queue.size(); next++) {
            int object = queue.getInt(next);
            for (int edge = needs.firstEdge(object); edge < needs.endEdge(object); edge++) {
                int needed = needs.target(edge);
                if (phases[needed].compareTo(phase) > 0) {
                    phases[needed] = phase;
                    pulledBy[needed] = object;
                    queue.add(needed);
                }
            }
        }
    }
}
