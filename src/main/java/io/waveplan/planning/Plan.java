package io.waveplan.planning;

import io.waveplan.estate.Phase;
import io.waveplan.graph.ObjectGraph;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;

/** The waves of an estate. Waves are indexed from 0 here; users count them from 1. */
public final class Plan {
    private final Brief brief;
    private final List<Wave> waves;
    private final Origin origin;
    private final Places places;

    /**
     * One batch, with its objects in deployment order.
     *
     * @param key the key of the baseline's wave that it continues; empty if it is new
     */
    public record Wave(WaveKind kind, String key, IntList objects) {}

    /** How the waves came about. */
    public enum Origin {
        /** Cut from the whole estate, and then bent to the pins if there are any. */
        FRESH,
        /** Kept from a baseline, with as few objects moved as its order allows. */
        REPAIRED,
        /** Kept from a baseline whose order was so far off that the fewest moves weren't searched for. */
        ROUGHLY_REPAIRED
    }

    Plan(Brief brief, List<Wave> waves, Origin origin) {
        this.brief = brief;
        this.waves = List.copyOf(waves);
        this.origin = origin;
        this.places = Places.of(waves, brief.graph().size());
    }

    public Brief brief() {
        return brief;
    }

    public ObjectGraph graph() {
        return brief.graph();
    }

    public PlanOptions options() {
        return brief.options();
    }

    public Precedence precedence() {
        return brief.precedence();
    }

    public Phases phases() {
        return brief.phases();
    }

    public List<Wave> waves() {
        return waves;
    }

    public Origin origin() {
        return origin;
    }

    /** All objects in deployment order. */
    public int[] order() {
        return Places.inverse(places.positionOf());
    }

    public int position(int object) {
        return places.positionOf()[object];
    }

    public int waveOf(int object) {
        return places.waveOf()[object];
    }

    /** 0 for priority objects, 2 for the ETL phase, and 1 for all others. */
    public int tier(int object) {
        return precedence().leadOf(object) == Precedence.PRIORITY ? 0 : phases().of(object) == Phase.ETL ? 2 : 1;
    }

    /** How many objects the pins have put out of turn with the ordering. */
    public int strays() {
        return brief.pins().isEmpty() ? 0 : Rules.strays(places, brief);
    }

    Places places() {
        return places;
    }
}
