package io.waveplan.report.sections;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.graph.CycleSubgraph;
import io.waveplan.graph.ObjectGraph;
import io.waveplan.graph.StronglyConnectedComponents;
import io.waveplan.planning.plan.Plan;
import io.waveplan.report.analysis.LazyList;
import io.waveplan.report.analysis.PlanMetrics;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

@Schema(description = "Objects that need each other. They are in one wave, unless `splitCycles` has cut them.")
public record CycleSummary(
        @Schema(description = "The cycle's number, from 1 in deployment order.", example = "1")
        int sccId,

        @Schema(description = "Its objects.", example = "2") int size,

        @Schema(description = "Its wave; the first, if it is split.", example = "1")
        int partitionNumber,

        @Schema(description = "Their ids, in deployment order.", example = TWO_IDS)
        List<String> nodes,

        @Schema(description = "The needs that this order leaves unmet. Add them once the whole cycle exists.")
        List<DeferredEdge> deferredEdges,

        @Schema(
                description = "One shortest loop: each needs the next, and the last needs the first.",
                example = TWO_IDS)
        List<String> shortestLoop) {

    private static final String TWO_IDS =
            "[\"" + OpenApiExamples.UNIT_ID + "\", \"" + OpenApiExamples.OTHER_UNIT_ID + "\"]";

    @Schema(description = "A need that is met late: `from` needs `to`, but is deployed first.")
    public record DeferredEdge(
            @Schema(description = "The object that has the need.", example = OpenApiExamples.UNIT_ID)
            String from,

            @Schema(description = "The object that it needs.", example = OpenApiExamples.OTHER_UNIT_ID)
            String to,

            @Schema(description = "How it uses it.", example = "[\"FOREIGN KEY\"]")
            List<String> relationTypes) {}

    static List<CycleSummary> of(PlanMetrics metrics) {
        StronglyConnectedComponents components = metrics.graph().components();
        Map<Integer, IntList> members = new LinkedHashMap<>();
        Arrays.stream(metrics.order())
                .filter(metrics.graph()::isInCycle)
                .forEach(object -> members.computeIfAbsent(components.componentOf(object), first -> new IntArrayList())
                        .add(object));
        List<CycleSummary> cycles = new ArrayList<>();
        members.values().forEach(cycle -> cycles.add(of(cycles.size() + 1, cycle, metrics.plan())));
        return cycles;
    }

    private static CycleSummary of(int number, IntList members, Plan plan) {
        ObjectGraph graph = plan.graph();
        IntList from = new IntArrayList();
        IntList to = new IntArrayList();
        members.forEach(object -> graph.needs().targets(object).forEach(needed -> {
            if (plan.position(needed) > plan.position(object)) {
                from.add(object);
                to.add(needed);
            }
        }));
        List<DeferredEdge> deferred = LazyList.of(
                from.size(),
                index -> new DeferredEdge(
                        graph.unit(from.getInt(index)).id(),
                        graph.unit(to.getInt(index)).id(),
                        graph.relations(from.getInt(index), to.getInt(index)).verbs()));
        int first = members.getInt(0);
        int[] loop =
                CycleSubgraph.of(graph, graph.components().componentOf(first)).shortestLoop(to.intStream());
        return new CycleSummary(
                number,
                members.size(),
                plan.waveOf(first) + 1,
                LazyList.ofIds(graph, members),
                deferred,
                LazyList.ofIds(graph, IntList.of(loop)));
    }
}
