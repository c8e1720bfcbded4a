package io.waveplan.estate;

import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Every unit of a migration, and what each needs.
 *
 * <p>Units are numbered in order of name and id, and a unit's edges in order of target, so that nothing downstream can
 * depend on the order of the input. Edges are distinct, and each ends at a unit: an id that the input only refers to
 * has a stub that is {@link Exclusion#MISSING}.
 */
public final class Estate {
    private final List<Unit> units;
    /** The units' reasons again, side by side: passes over the edges ask for them in no order. */
    private final @Nullable Exclusion[] exclusions;

    private final int[] firstEdge;
    private final int[] targets;
    private final Relations[] relations;

    Estate(List<Unit> units, int[] firstEdge, int[] targets, Relations[] relations) {
        this.units = List.copyOf(units);
        this.exclusions = new Exclusion[units.size()];
        Arrays.setAll(exclusions, unit -> units.get(unit).exclusion());
        this.firstEdge = firstEdge;
        this.targets = targets;
        this.relations = relations;
    }

    public List<Unit> units() {
        return units;
    }

    public Unit unit(int index) {
        return units.get(index);
    }

    public int edgeCount() {
        return firstEdge[units.size()];
    }

    /** The needs of a unit are the edges from this one up to, but without, {@link #endEdge}. */
    public int firstEdge(int unit) {
        return firstEdge[unit];
    }

    public int endEdge(int unit) {
        return firstEdge[unit + 1];
    }

    public int target(int edge) {
        return targets[edge];
    }

    public Relations relations(int edge) {
        return relations[edge];
    }

    /** How a unit uses another that it needs. */
    public Relations relations(int unit, int needed) {
        return relations[Arrays.binarySearch(targets, firstEdge(unit), endEdge(unit), needed)];
    }

    /** Why an edge of the given unit stays out of the plan: its caller's reason, else its target's. Null if it is in. */
    public @Nullable Exclusion exclusion(int unit, int edge) {
        if (exclusions[unit] != null) {
            return exclusions[unit];
        }
        return targets[edge] == unit ? Exclusion.SELF_REFERENCE : exclusions[targets[edge]];
    }

    /** The same estate with each unit replaced by one of the same id and name. */
    public Estate withUnits(UnaryOperator<Unit> change) {
        return new Estate(units.stream().map(change).toList(), firstEdge, targets, relations);
    }
}
