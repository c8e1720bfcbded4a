package io.waveplan.analysis;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.estate.Unit;
import io.waveplan.graph.Digraph;
import io.waveplan.planning.Plan;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.ints.IntComparators;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import it.unimi.dsi.fastutil.ints.IntPriorityQueue;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

@Schema(description = "The ten objects that need most, and the ten that are needed most, by their transitive counts.")
public record TopDependencies(
        @Schema(description = "The objects that need most.") List<Ranked> mostDependencies,

        @Schema(description = "The objects that are needed most.")
        List<Ranked> mostDependents) {

    private static final int COUNT = 10;

    @Schema(description = "An object with its counts.")
    public record Ranked(
            @Schema(description = "The object's id.", example = Examples.UNIT_ID)
            String id,

            @Schema(description = "Its name.", example = Examples.NAME)
            String name,

            @Schema(description = "Its type.", example = "TABLE")
            String category,

            @Schema(description = "Its wave.", example = "1")
            int partitionNumber,

            @Schema(description = "The direct count.", example = "47")
            int direct,

            @Schema(description = "The transitive count.", example = "112")
            int total) {}

    static TopDependencies of(Figures figures) {
        return new TopDependencies(
                top(figures.plan(), figures.graph().needs(), figures.dependencies()),
                top(figures.plan(), figures.graph().users(), figures.dependents()));
    }

    private static List<Ranked> top(Plan plan, Digraph direct, int[] totals) {
        IntComparator weakestFirst = IntComparator.comparingInt(object -> totals[object]);
        IntPriorityQueue strongest =
                new IntHeapPriorityQueue(weakestFirst.thenComparing(IntComparators.OPPOSITE_COMPARATOR));
        for (int object = 0; object < direct.nodeCount(); object++) {
            if (totals[object] > (strongest.size() < COUNT ? 0 : totals[strongest.firstInt()])) {
                strongest.enqueue(object);
            }
            if (strongest.size() > COUNT) {
                strongest.dequeueInt();
            }
        }
        Deque<Ranked> ranked = new ArrayDeque<>();
        while (!strongest.isEmpty()) {
            int object = strongest.dequeueInt();
            Unit unit = plan.graph().unit(object);
            ranked.addFirst(new Ranked(
                    unit.id(),
                    unit.name().qualified(),
                    unit.type().category(),
                    plan.waveOf(object) + 1,
                    direct.degree(object),
                    totals[object]));
        }
        return List.copyOf(ranked);
    }
}
