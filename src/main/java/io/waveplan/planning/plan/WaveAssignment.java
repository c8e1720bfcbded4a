package io.waveplan.planning.plan;

import io.waveplan.graph.FlatArrays;
import io.waveplan.graph.ObjectGraph;
import io.waveplan.planning.problem.WaveKind;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.List;

/**
 * Where a baseline or a plan has the objects of a graph.
 *
 * @param waveOf each object's wave; {@link #NONE} if the baseline lacks it
 * @param positionOf each object's position in the whole order; those that the baseline lacks come last
 */
public record WaveAssignment(List<String> keys, int[] waveOf, int[] positionOf) {
    public static final int NONE = -1;

    /** An object that the baseline names twice is where it is named first. */
    public static WaveAssignment of(Baseline baseline, ObjectGraph graph) {
        Object2IntOpenHashMap<String> objectOfId = new Object2IntOpenHashMap<>(graph.size());
        for (int object = 0; object < graph.size(); object++) {
            objectOfId.put(graph.unit(object).id(), object);
        }
        return of(
                baseline.waves().stream()
                        .map(wave -> new Plan.PlannedWave(
                                WaveKind.MIXED,
                                wave.key(),
                                IntArrayList.toList(wave.ids().stream()
                                        .mapToInt(id -> objectOfId.getOrDefault(id, NONE))
                                        .filter(object -> object != NONE))))
                        .toList(),
                graph.size());
    }

    static WaveAssignment of(List<Plan.PlannedWave> waves, int objectCount) {
        int[] waveOf = FlatArrays.filled(objectCount, NONE);
        int[] positionOf = new int[objectCount];

        int position = 0;
        for (int wave = 0; wave < waves.size(); wave++) {
            for (int object : waves.get(wave).objects().toIntArray()) {
                if (waveOf[object] == NONE) {
                    waveOf[object] = wave;
                    positionOf[object] = position++;
                }
            }
        }
        for (int object = 0; object < objectCount; object++) {
            if (waveOf[object] == NONE) {
                positionOf[object] = position++;
            }
        }
        return new WaveAssignment(waves.stream().map(Plan.PlannedWave::key).toList(), waveOf, positionOf);
    }
}
