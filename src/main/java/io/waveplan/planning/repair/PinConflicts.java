package io.waveplan.planning.repair;

import io.waveplan.planning.problem.PlanningProblem;
import io.waveplan.planning.steering.PinnedObjects;
import io.waveplan.planning.steering.PriorityGroups;
import io.waveplan.planning.steering.SteeringException;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;

/** Puts into words why the pins can't hold. Waves are passed in from 0, and shown from 1. */
record PinConflicts(PlanningProblem problem) {
    /** The dependent's last wave, by its pin or its group, is before the first of something that it needs. */
    SteeringException pinnedBeforeNeed(int dependent, int needed) {
        String cause = dependent == needed
                ? "The pins leave no wave for %s.".formatted(name(dependent))
                : "%s %s, but needs %s, which %s."
                        .formatted(name(dependent), constraint(dependent), name(needed), constraint(needed));
        return conflict(
                cause,
                problem.graph().shortestChain(dependent, needed),
                "Change a pin, or drop a need of the chain with ignoreEdges.");
    }

    SteeringException pinnedBeforeRank(int object, int firstWave) {
        return conflict(
                "%s %s, but can't go before wave %d: it follows %s."
                        .formatted(name(object), constraint(object), firstWave + 1, groupsBefore(object)),
                IntList.of(object),
                "Pin it to a later wave, or add it to the patterns of what comes first.");
    }

    SteeringException pinnedAfterRank(int object, int lastWave) {
        boolean prioritized = problem.priorityGroups().groupOf(object) != PriorityGroups.NONE;
        return conflict(
                "%s %s, but it %s, which ends with wave %d."
                        .formatted(name(object), constraint(object), membership(object), lastWave + 1),
                prioritized ? problem.priorityGroups().pathTo(object) : IntList.of(object),
                "Pin it to an earlier wave" + (prioritized ? ", or change the patterns." : "."));
    }

    SteeringException overfull(int pinned, int crowdedOut, int wave) {
        BitSet start = new BitSet();
        start.set(pinned);
        return conflict(
                "%s %s, and needs %d other objects. With all else that has to go so early, wave %d would be above its limits, and has no room for %s."
                        .formatted(
                                name(pinned),
                                constraint(pinned),
                                problem.graph().allNeeds().reachableFrom(start).cardinality() - 1,
                                wave + 1,
                                name(crowdedOut)),
                problem.graph().shortestChain(pinned, crowdedOut),
                "Pin it to a later wave, or raise the limits.");
    }

    SteeringException emptyWave(int wave, int waveCount) {
        int object = problem.pins()
                .objects()
                .filter(pinned -> problem.pins().waveOf().get(pinned) > wave)
                .findFirst()
                .orElseThrow();
        return conflict(
                "%s %s, which would leave wave %d empty: without the pins, the plan has %d."
                        .formatted(name(object), constraint(object), wave + 1, waveCount),
                IntList.of(object),
                "Pin it to an earlier wave, or lower maxSize.");
    }

    private String groupsBefore(int object) {
        int own = problem.priorityGroups().groupOf(object);
        List<PriorityGroups.PriorityGroup> groups = problem.priorityGroups().groups();
        String named = groups.subList(0, own == PriorityGroups.NONE ? groups.size() : own).stream()
                .filter(group -> !group.members().isEmpty())
                .map(group -> group.name().isEmpty() ? "the priority" : "the use case '" + group.name() + "'")
                .collect(Collectors.joining(" and "));
        return named.isEmpty() ? "the converter's helpers" : named;
    }

    private String constraint(int object) {
        return problem.pins().contains(object)
                ? "is pinned to wave " + (problem.pins().waveOf().get(object) + 1)
                : membership(object);
    }

    private String membership(int object) {
        return switch (problem.kindOf(object)) {
            case PRIORITY -> "goes with the priority";
            case USE_CASE ->
                "goes with the use case '" + problem.priorityGroups().useCaseOf(object) + "'";
            default ->
                problem.ranks().isHard(problem.stageOf(object))
                        ? "goes with the helpers"
                        : "follows all that comes first";
        };
    }

    private String name(int object) {
        return problem.graph().nameOf(object);
    }

    private SteeringException conflict(String cause, IntList chain, String advice) {
        return SteeringException.contradiction(
                PinnedObjects.FIELD,
                cause,
                chain.intStream().mapToObj(problem.graph()::unit).toList(),
                advice);
    }
}
