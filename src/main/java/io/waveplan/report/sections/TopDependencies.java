package io.waveplan.report.sections;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.estate.Unit;
import io.waveplan.graph.Digraph;
import io.waveplan.planning.plan.Plan;
import io.waveplan.report.analysis.PlanMetrics;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.ints.IntComparators;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import it.unimi.dsi.fastutil.ints.IntPriorityQueue;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

@Schema(description = "The ten objects that need most, and the ten that are needed most, by their transitive counts.")
public record TopDependencies(
        @Schema(description = "The objects that need most.") List<RankedObject> mostDependencies,

        @Schema(description = "The objects that are needed most.")
        List<RankedObject> mostDependents) {

    private static final int COUNT = 10;

    @Schema(description = "An object with its counts.")
    public record RankedObject(
            @Schema(description = "The object's id.", example = OpenApiExamples.UNIT_ID)
            String id,

            @Schema(description = "Its name.", example = OpenApiExamples.NAME)
            String name,

            @Schema(description = "Its type.", example = "TABLE")
            String category,

            @Schema(description = "Its wave.", example = "1")
            int partitionNumber,

            @Schema(description = "The direct count.", example = "47")
            int direct,

            @Schema(description = "The transitive count.", example = "112")
            int total) {}

    static TopDependencies of(PlanMetrics metrics) {
        return new TopDependencies(
                top(metrics.plan(), metrics.graph().needs(), metrics.dependencies()),
                top(metrics.plan(), metrics.graph().dependents(), metrics.dependents()));
    }

    private static List<RankedObject> top(Plan plan, Digraph direct, int[] totals) {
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
        Deque<RankedObject> ranked = new ArrayDeque<>();
        while (!strongest.isEmpty()) {
            int object = strongest.dequeueInt();
            Unit unit = plan.graph().unit(object);
            ranked.addFirst(new RankedObject(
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
