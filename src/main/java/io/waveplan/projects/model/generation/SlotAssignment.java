package io.waveplan.projects.model.generation;

import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.catalog.CatalogOrder;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Puts objects into a row of slots so that each stands with or after its needs. A <em>pinned</em> object keeps its slot
 * unless it needs another that is pinned to a later one. The others move as little as they can, and stay out of
 * <em>closed</em> slots unless they stand between two objects that are pinned there. Two passes, O(n + m).
 */
final class SlotAssignment {
    private static final int UNASSIGNED = -1;

    private final Project project;
    private final int[] slotOf;
    private final BitSet pinned = new BitSet();
    private final BitSet closed = new BitSet();

    SlotAssignment(Project project) {
        this.project = project;
        this.slotOf = new int[project.catalog().size()];
        Arrays.fill(slotOf, UNASSIGNED);
    }

    void prefer(int unit, int slot) {
        if (!pinned.get(unit)) {
            slotOf[unit] = slot;
        }
    }

    void pin(int unit, int slot) {
        slotOf[unit] = slot;
        pinned.set(unit);
    }

    /** The slots before and after it have to be open. */
    void close(int slot) {
        closed.set(slot);
    }

    /** Assigns every object, and gives each slot's cycles and single objects in deployment order. */
    List<List<IntList>> assign(int slotCount) {
        List<IntList> groups = project.status().catalogOrder().groups(unit -> slotOf[unit] != UNASSIGNED);
        int[] lastAllowed = pullNeedsForward(groups);
        List<List<IntList>> slots =
                Stream.<List<IntList>>generate(ArrayList::new).limit(slotCount).toList();
        for (IntList group : groups) {
            int own = slotOf[group.getInt(0)];
            int slot =
                    Math.max(own, needsOf(group).map(need -> slotOf[need]).max().orElse(own));
            int assigned = slot > own && closed.get(slot) && slot < least(group, lastAllowed) ? slot + 1 : slot;
            group.forEach(unit -> slotOf[unit] = assigned);
            slots.get(assigned).add(group);
        }
        return slots;
    }

    /** Gives, for each object, the earliest slot of a pinned object that needs it, directly or not. */
    private int[] pullNeedsForward(List<IntList> groups) {
        int[] firstUser = new int[slotOf.length];
        Arrays.fill(firstUser, Integer.MAX_VALUE);
        int[] firstPinnedUser = firstUser.clone();
        for (int at = groups.size() - 1; at >= 0; at--) {
            IntList group = groups.get(at);
            OptionalInt pinnedAt = group.intStream()
                    .filter(pinned::get)
                    .map(unit -> slotOf[unit])
                    .min();
            int free = Math.min(least(group, slotOf), least(group, firstUser));
            int slot = pinnedAt.orElse(closed.get(free) ? free - 1 : free);
            int bound = Math.min(pinnedAt.orElse(Integer.MAX_VALUE), least(group, firstPinnedUser));
            group.forEach(unit -> slotOf[unit] = slot);
            needsOf(group).forEach(need -> {
                firstUser[need] = Math.min(firstUser[need], slot);
                firstPinnedUser[need] = Math.min(firstPinnedUser[need], bound);
            });
        }
        return firstPinnedUser;
    }

    private IntStream needsOf(IntList group) {
        CatalogOrder catalogOrder = project.status().catalogOrder();
        return group.intStream()
                .flatMap(project.status().orderingNeeds()::targets)
                .filter(need -> slotOf[need] != UNASSIGNED
                        && catalogOrder.cycleOf(need) != catalogOrder.cycleOf(group.getInt(0)));
    }

    private static int least(IntList units, int[] values) {
        int least = Integer.MAX_VALUE;
        for (int at = 0; at < units.size(); at++) {
            least = Math.min(least, values[units.getInt(at)]);
        }
        return least;
    }
}
