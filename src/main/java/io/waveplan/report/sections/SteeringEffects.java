package io.waveplan.report.sections;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.estate.Estate;
import io.waveplan.planning.options.NamedEdge;
import io.waveplan.planning.plan.Plan;
import io.waveplan.planning.steering.EstateCorrections;
import io.waveplan.planning.steering.PriorityGroups;
import io.waveplan.report.analysis.LazyList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.stream.IntStream;

@Schema(description = "What the steering did. Ignored dependencies are in `excludedEdges`, with the reason `ignored`.")
public record SteeringEffects(
        @Schema(description = "The use cases, in their order.")
        List<UseCaseEffect> useCases,

        @Schema(description = "The pinned objects.") List<ObjectRef> pins,

        @Schema(description = "What each pattern of `exclude` took out.")
        List<PriorityOrder.MatchedPattern> excluded,

        @Schema(description = "The dependencies of `addEdges`, by id.")
        List<NamedEdge> addedEdges) {

    @Schema(description = "A use case in the plan.")
    public record UseCaseEffect(
            @Schema(description = "Its name.", example = "Billing")
            String name,

            @Schema(
                    description = "Its objects, without those that went with the priority or an earlier use case.",
                    example = "96")
            int size,

            @Schema(description = "Those of them that were taken for writing a table that it reads.", example = "4")
            int writers,

            @Schema(description = "Its waves.", example = "[1, 2]")
            List<Integer> waves,

            @Schema(description = "What each of its patterns matched.")
            List<PriorityOrder.MatchedPattern> patterns,

            @Schema(
                    description =
                            "The ids of the tables that it reads and whose writers it leaves, as they are 10 or more.",
                    example = "[]")
            List<String> sharedTables) {}

    static SteeringEffects of(Plan plan) {
        EstateCorrections corrections = plan.problem().corrections();
        Estate estate = corrections.estate();
        List<PriorityGroups.PriorityGroup> groups = plan.priorityGroups().groups();
        int[] pinned = plan.problem().pins().waveOf().keySet().toIntArray();
        return new SteeringEffects(
                IntStream.range(1, groups.size())
                        .mapToObj(group -> effect(group, plan))
                        .toList(),
                LazyList.of(pinned.length, at -> ObjectRef.of(plan, pinned[at])),
                PriorityOrder.MatchedPattern.of(corrections.excluded(), estate.units()),
                corrections.added().stream()
                        .map(need -> new NamedEdge(
                                estate.unit(need.leftInt()).id(),
                                estate.unit(need.rightInt()).id()))
                        .toList());
    }

    private static UseCaseEffect effect(int number, Plan plan) {
        PriorityGroups priorityGroups = plan.priorityGroups();
        PriorityGroups.PriorityGroup group = priorityGroups.groups().get(number);
        IntList members = group.members();
        return new UseCaseEffect(
                group.name(),
                members.size(),
                (int) members.intStream()
                        .filter(object -> priorityGroups.tableWrittenBy(object) != PriorityGroups.NONE)
                        .count(),
                IntArrayList.toList(members.intStream()
                        .map(object -> plan.waveOf(object) + 1)
                        .sorted()
                        .distinct()),
                PriorityOrder.MatchedPattern.of(group.matches(), plan.graph().objects()),
                LazyList.ofIds(plan.graph(), new IntArrayList(group.sharedTables())));
    }
}
