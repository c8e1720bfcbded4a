package io.waveplan.graph;

import io.waveplan.estate.Estate;
import io.waveplan.estate.Exclusion;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntLinkedOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The order that passes through units which aren't planned: if a needs such an x, and x needs b, then b comes before a.
 *
 * <p>A hub would give an edge for each pair of a user and a need. So once O(m) edges are spent, the last of a unit's needs
 * stands for it: that one follows the others, and the users follow it. This asks for more order than is needed, and never
 * for less.
 */
final class IndirectNeeds {
    private static final long EDGES = 250_000;
    private static final long EDGES_PER_STATED_EDGE = 4;

    private IndirectNeeds() {}

    /** The edges among the objects that come from units with these reasons. Some may close a cycle. */
    static Digraph of(Estate estate, int[] objectOfUnit, int objects, Set<Exclusion> reasons) {
        int size = objectOfUnit.length;
        BitSet passed = FlatArrays.where(
                size,
                unit -> objectOfUnit[unit] < 0
                        && estate.firstEdge(unit) < estate.endEdge(unit)
                        && reasons.contains(estate.unit(unit).exclusion()));
        Digraph.Builder found = new Digraph.Builder(objects);
        if (passed.isEmpty()) {
            return found.build();
        }
        Digraph all = edges(
                estate,
                (unit, target) -> (passed.get(unit) || objectOfUnit[unit] >= 0)
                        && (passed.get(target) || objectOfUnit[target] >= 0));
        StronglyConnectedComponents order = StronglyConnectedComponents.of(all);
        StronglyConnectedComponents groups =
                StronglyConnectedComponents.of(edges(estate, (unit, target) -> passed.get(unit) && passed.get(target)));
        Digraph users = all.reversed();

        int[][] behind = new int[groups.count()][];
        long allowance = EDGES + EDGES_PER_STATED_EDGE * estate.edgeCount();
        for (int group = 0; group < groups.count(); group++) {
            if (!passed.get(groups.firstMember(group))) {
                continue;
            }
            int[] members = groups.members().targets(group).toArray();
            int[] reached = behind(Arrays.stream(members).flatMap(all::targets), passed, groups, behind);
            long pairs = (long) reached.length
                    * Arrays.stream(members).map(users::degree).sum();
            if (pairs <= allowance) {
                allowance -= pairs;
            } else if (reached.length > 1) {
                int last = Arrays.stream(reached)
                        .reduce((one, other) -> order.componentOf(other) > order.componentOf(one) ? other : one)
                        .orElseThrow();
                Arrays.stream(reached).forEach(unit -> found.add(objectOfUnit[last], objectOfUnit[unit]));
                reached = new int[] {last};
            }
            behind[group] = reached;
        }
        for (int unit = 0; unit < size; unit++) {
            if (objectOfUnit[unit] >= 0 && all.targets(unit).anyMatch(passed::get)) {
                for (int needed : behind(all.targets(unit).filter(passed::get), passed, groups, behind)) {
                    found.add(objectOfUnit[unit], objectOfUnit[needed]);
                }
            }
        }
        return found.build();
    }

    /** The planned units among these, and behind the others. The group that is being worked on has none yet. */
    private static int[] behind(IntStream units, BitSet passed, StronglyConnectedComponents groups, int[][] behind) {
        IntSet reached = new IntLinkedOpenHashSet();
        units.forEach(unit -> {
            int[] further = passed.get(unit) ? behind[groups.componentOf(unit)] : new int[] {unit};
            if (further != null) {
                reached.addAll(IntArrayList.wrap(further));
            }
        });
        return reached.toIntArray();
    }

    private static Digraph edges(Estate estate, Digraph.EdgePredicate wanted) {
        Digraph.Builder edges = new Digraph.Builder(estate.units().size());
        for (int unit = 0; unit < estate.units().size(); unit++) {
            for (int edge = estate.firstEdge(unit); edge < estate.endEdge(unit); edge++) {
                if (estate.orders(edge) && wanted.test(unit, estate.target(edge))) {
                    edges.add(unit, estate.target(edge));
                }
            }
        }
        return edges.build();
    }
}
