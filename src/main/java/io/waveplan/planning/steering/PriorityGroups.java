package io.waveplan.planning.steering;

import static java.util.Objects.requireNonNull;

import io.waveplan.estate.Unit;
import io.waveplan.graph.DataFlow;
import io.waveplan.graph.FlatArrays;
import io.waveplan.graph.ObjectGraph;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.options.UseCase;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntRBTreeSet;
import it.unimi.dsi.fastutil.ints.IntSortedSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The objects that go before the ordering's: the priority, then each use case. Each of these groups takes its matches
 * and all that they need, unless an earlier one has it. The first that matches anything takes the helpers too.
 *
 * <p>A use case also takes what writes the tables that it reads, and then what those need and read, as it would
 * otherwise run on stale rows. One breadth-first search serves all groups: O(n + m).
 */
public final class PriorityGroups {
    public static final int PRIORITY = 0;
    public static final int NONE = -1;

    private final ObjectGraph graph;
    private final List<PriorityGroup> groups = new ArrayList<>();
    private final BitSet seeds = new BitSet();
    private final int[] groupOf;
    private final int[] predecessors;
    private final int[] tableWritten;

    /**
     * The priority or a use case.
     *
     * @param name empty for the priority
     * @param sharedTables the tables that it reads and whose many writers it leaves behind
     */
    public record PriorityGroup(
            String name, List<PatternMatches> matches, IntList members, IntSortedSet sharedTables) {}

    public PriorityGroups(ObjectGraph graph, PlanOptions options) {
        this.graph = graph;
        groupOf = FlatArrays.filled(graph.size(), NONE);
        predecessors = new int[graph.size()];
        tableWritten = new int[graph.size()];
        List<UseCase> useCases = options.useCases();
        List<String> patterns = new ArrayList<>(options.prioritize());
        useCases.forEach(useCase -> patterns.addAll(useCase.patterns()));
        List<PatternMatches> matches = PatternMatches.all(patterns, graph.objects(), unit -> true);
        int start = options.prioritize().size();
        addGroup("", matches.subList(0, start), null);
        DataFlow flow = useCases.isEmpty() ? null : new DataFlow(graph);
        for (UseCase useCase : useCases) {
            addGroup(
                    useCase.name(),
                    matches.subList(start, start + useCase.patterns().size()),
                    flow);
            start += useCase.patterns().size();
        }
    }

    /** The priority, then the use cases. */
    public List<PriorityGroup> groups() {
        return groups;
    }

    /** The index of the object's group in {@link #groups}; {@link #NONE} if it has none. */
    public int groupOf(int object) {
        return groupOf[object];
    }

    /** The name of the object's use case; null if it is in none. */
    public @Nullable String useCaseOf(int object) {
        return groupOf[object] > PRIORITY ? groups.get(groupOf[object]).name : null;
    }

    /** Whether a pattern matched it. */
    public boolean isSeed(int object) {
        return seeds.get(object);
    }

    /** The table that the object was taken for writing; {@link #NONE} if it is in its group for another reason. */
    public int tableWrittenBy(int object) {
        return tableWritten[object];
    }

    /** The path from a match or a helper to an object of a group. A writer follows the table that it writes. */
    public IntList pathTo(int object) {
        IntArrayList path = new IntArrayList();
        for (int step = object; step != NONE; step = predecessors[step]) {
            path.add(step);
            if (tableWritten[step] != NONE) {
                path.add(tableWritten[step]);
            }
        }
        return IntList.of(IntArrays.reverse(path.toIntArray()));
    }

    private void addGroup(String name, List<PatternMatches> matches, @Nullable DataFlow flow) {
        PriorityGroup group = new PriorityGroup(name, matches, new IntArrayList(), new IntRBTreeSet());
        groups.add(group);
        BitSet matched = PatternMatches.union(matches);
        seeds.or(matched);
        boolean first = groups.stream().allMatch(other -> other.members.isEmpty());
        matched.stream().forEach(object -> take(object, NONE, NONE));
        if (first && !matched.isEmpty()) {
            graph.objectsWhere(Unit::helper).stream().forEach(helper -> take(helper, NONE, NONE));
        }
        // What an earlier group holds is still searched, as the priority leaves the writers of its tables behind.
        BitSet seen = new BitSet();
        IntArrayList open = IntArrayList.toList(
                IntStream.concat(matched.stream(), group.members.intStream()).distinct());
        open.forEach(seen::set);
        for (int next = 0; next < open.size(); next++) {
            int object = open.getInt(next);
            IntStream.concat(graph.allNeeds().targets(object), graph.needsClosingCycles(object))
                    .forEach(needed -> visit(needed, object, NONE, seen, open));
            for (int table : flow == null ? IntList.of() : flow.tablesReadBy(object)) {
                if (requireNonNull(flow).writers().degree(table) >= DataFlow.MANY_WRITERS) {
                    group.sharedTables.add(table);
                } else {
                    flow.writers().targets(table).forEach(writer -> visit(writer, object, table, seen, open));
                }
            }
        }
    }

    private void visit(int object, int from, int table, BitSet seen, IntList open) {
        boolean searched = groupOf[object] > PRIORITY;
        if (!seen.get(object) && !searched) {
            seen.set(object);
            open.add(object);
            take(object, from, table);
        }
    }

    private void take(int object, int from, int table) {
        if (groupOf[object] == NONE) {
            groupOf[object] = groups.size() - 1;
            predecessors[object] = from;
            tableWritten[object] = table;
            groups.get(groups.size() - 1).members.add(object);
        }
    }
}
