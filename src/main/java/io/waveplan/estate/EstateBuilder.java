package io.waveplan.estate;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Collects units in any order. An id becomes an int as soon as it is seen, so an edge costs a few bytes however long
 * the ids are. Not thread-safe.
 */
public final class EstateBuilder {
    private static final Comparator<DeclaredUnit> BY_NAME_AND_ID = (left, right) -> {
        int order = left.name.compareTo(right.name);
        return order != 0 ? order : left.unit.id().compareTo(right.unit.id());
    };

    private final Object2IntOpenHashMap<String> slotOfId = new Object2IntOpenHashMap<>();
    private final List<String> ids = new ArrayList<>();
    private final List<@Nullable DeclaredUnit> slots = new ArrayList<>();
    private final IntArrayList targets = new IntArrayList();
    private final List<Relations> relations = new ArrayList<>();
    private final Map<Relations, Relations> sharedRelations = new HashMap<>();
    private int unitCount;

    /** A unit, where it was declared, and its stretch of the edge lists. Its name is at hand for the sort. */
    private record DeclaredUnit(int number, Unit unit, Name name, String origin, int firstEdge, int endEdge) {}

    /**
     * Adds a unit, unless the same one is there already.
     *
     * @param origin where the unit was read, for the message if its id is taken
     * @throws InvalidInputException if a different unit has its id
     */
    public void add(Unit unit, List<Need> needs, String origin) {
        int number = slotOf(unit.id());
        int firstEdge = targets.size();
        for (Need need : needs) {
            targets.add(slotOf(need.id()));
            relations.add(sharedRelations.computeIfAbsent(need.relations(), Function.identity()));
        }
        DeclaredUnit added = new DeclaredUnit(number, unit, unit.name(), origin, firstEdge, targets.size());
        DeclaredUnit earlier = slots.get(number);
        if (earlier == null) {
            slots.set(number, added);
            unitCount++;
        } else if (!earlier.unit.equals(unit) || !needsOf(earlier).equals(needsOf(added))) {
            throw InvalidInputException.duplicateId(unit.id(), earlier.origin, origin);
        }
    }

    /** Adds the units of another builder, as {@link #add} would. */
    public void addAll(EstateBuilder other) {
        for (DeclaredUnit slot : other.slots) {
            if (slot != null) {
                List<Need> needs = IntStream.range(slot.firstEdge, slot.endEdge)
                        .mapToObj(
                                edge -> new Need(other.ids.get(other.targets.getInt(edge)), other.relations.get(edge)))
                        .toList();
                add(slot.unit, needs, slot.origin);
            }
        }
    }

    public int unitCount() {
        return unitCount;
    }

    public int edgeCount() {
        return targets.size();
    }

    public Estate build() {
        DeclaredUnit[] sorted = new DeclaredUnit[slots.size()];
        Arrays.setAll(sorted, number -> {
            DeclaredUnit declared = slots.get(number);
            return declared != null ? declared : stub(number);
        });
        Arrays.parallelSort(sorted, BY_NAME_AND_ID);
        int[] indexOfSlot = new int[sorted.length];
        for (int index = 0; index < sorted.length; index++) {
            indexOfSlot[sorted[index].number] = index;
        }
        return link(sorted, indexOfSlot);
    }

    private Estate link(DeclaredUnit[] sorted, int[] indexOfSlot) {
        int[] firstEdge = new int[sorted.length + 1];
        int[] distinctTargets = new int[targets.size()];
        Relations[] distinctRelations = new Relations[targets.size()];
        LongArrayList targetsAndEdges = new LongArrayList();
        int count = 0;
        for (int index = 0; index < sorted.length; index++) {
            targetsAndEdges.clear();
            for (int edge = sorted[index].firstEdge; edge < sorted[index].endEdge; edge++) {
                targetsAndEdges.add((long) indexOfSlot[targets.getInt(edge)] << Integer.SIZE | edge);
            }
            Arrays.sort(targetsAndEdges.elements(), 0, targetsAndEdges.size());
            for (int at = 0; at < targetsAndEdges.size(); at++) {
                int target = (int) (targetsAndEdges.getLong(at) >> Integer.SIZE);
                Relations verbs = relations.get((int) targetsAndEdges.getLong(at));
                if (at > 0 && distinctTargets[count - 1] == target) {
                    distinctRelations[count - 1] = distinctRelations[count - 1].and(verbs);
                } else {
                    distinctTargets[count] = target;
                    distinctRelations[count++] = verbs;
                }
            }
            firstEdge[index + 1] = count;
        }
        return new Estate(
                Arrays.stream(sorted).map(DeclaredUnit::unit).toList(), firstEdge, distinctTargets, distinctRelations);
    }

    private int slotOf(String id) {
        int number = slotOfId.getOrDefault(id, -1);
        if (number < 0) {
            number = ids.size();
            slotOfId.put(id, number);
            ids.add(id);
            slots.add(null);
        }
        return number;
    }

    private DeclaredUnit stub(int number) {
        String id = ids.get(number);
        Name name = Name.of(id);
        return new DeclaredUnit(
                number, Unit.of(id, name, ObjectType.OTHER).excluded(Exclusion.MISSING), name, "", 0, 0);
    }

    private Map<Integer, Relations> needsOf(DeclaredUnit slot) {
        Map<Integer, Relations> needs = new HashMap<>();
        for (int edge = slot.firstEdge; edge < slot.endEdge; edge++) {
            needs.merge(targets.getInt(edge), relations.get(edge), Relations::and);
        }
        return needs;
    }
}
