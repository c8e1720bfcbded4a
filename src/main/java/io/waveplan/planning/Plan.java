package io.waveplan.planning;

import io.waveplan.estate.Phase;
import io.waveplan.graph.ObjectGraph;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;

/** The waves of an estate. Waves are indexed from 0 here; users count them from 1. */
public final class Plan {
    private final ObjectGraph graph;
    private final PlanOptions options;
    private final Priority priority;
    private final Phases phases;
    private final List<Wave> waves;
    private final int[] positions;
    private final int[] waveOfObject;

    /** One batch, with its objects in deployment order. */
    public record Wave(WaveKind kind, IntList objects) {}

    Plan(ObjectGraph graph, PlanOptions options, Priority priority, Phases phases, List<Wave> waves) {
        this.graph = graph;
        this.options = options;
        this.priority = priority;
        this.phases = phases;
        this.waves = List.copyOf(waves);
        this.positions = new int[graph.size()];
        this.waveOfObject = new int[graph.size()];
        int position = 0;
        for (int wave = 0; wave < waves.size(); wave++) {
            for (int object : waves.get(wave).objects.toIntArray()) {
                positions[object] = position++;
                waveOfObject[object] = wave;
            }
        }
    }

    public ObjectGraph graph() {
        return graph;
    }

    public PlanOptions options() {
        return options;
    }

    public Priority priority() {
        return priority;
    }

    public Phases phases() {
        return phases;
    }

    public List<Wave> waves() {
        return waves;
    }

    /** All objects in deployment order. */
    public int[] order() {
        int[] order = new int[positions.length];
        for (int object = 0; object < positions.length; object++) {
            order[positions[object]] = object;
        }
        return order;
    }

    public int position(int object) {
        return positions[object];
    }

    public int waveOf(int object) {
        return waveOfObject[object];
    }

    /** 0 for priority objects, 2 for the ETL phase, and 1 for all others. */
    public int tier(int object) {
        return priority.first().get(object) ? 0 : phases.of(object) == Phase.ETL ? 2 : 1;
    }
}
