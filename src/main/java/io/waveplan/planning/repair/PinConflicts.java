package io.waveplan.planning.repair;

import io.waveplan.planning.problem.PlanningProblem;
import io.waveplan.planning.steering.PinnedObjects;
import io.waveplan.planning.steering.PriorityGroups;
import io.waveplan.planning.steering.SteeringException;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Collectors;

/** Puts into words why the pins can't hold. Waves are given from 0, and told from 1. */
record PinConflicts(PlanningProblem brief) {
    /** The user's last wave, by its pin or its lead, is before the first of something that it needs. */
    SteeringException pinnedBeforeNeed(int user, int needed) {
        String cause = user == needed
                ? "The pins leave no wave for %s.".formatted(name(user))
                : "%s %s, but needs %s, which %s."
                        .formatted(name(user), constraint(user), name(needed), constraint(needed));
        return conflict(
                cause,
                brief.graph().shortestChain(user, needed),
                "Change a pin, or drop a need of the chain with ignoreEdges.");
    }

    SteeringException outsideOfBand(int object, boolean early, int firstWave, int lastWave) {
        if (early) {
            return conflict(
                    "%s %s, but can't go before wave %d: it follows %s."
                            .formatted(name(object), constraint(object), firstWave + 1, leadsBefore(object)),
                    IntList.of(object),
                    "Pin it to a later wave, or add it to the patterns of what comes first.");
        }
        boolean led = brief.priorityGroups().groupOf(object) != PriorityGroups.NONE;
        return conflict(
                "%s %s, but it %s, which ends with wave %d."
                        .formatted(name(object), constraint(object), membership(object), lastWave + 1),
                led ? brief.priorityGroups().pathTo(object) : IntList.of(object),
                "Pin it to an earlier wave" + (led ? ", or change the patterns." : "."));
    }

    SteeringException overfull(int holder, int crowdedOut, int wave) {
        BitSet start = new BitSet();
        start.set(holder);
        return conflict(
                "%s %s, and needs %d other objects. With all else that has to go so early, wave %d would be above its limits, and has no room for %s."
                        .formatted(
                                name(holder),
                                constraint(holder),
                                brief.graph().allNeeds().reachableFrom(start).cardinality() - 1,
                                wave + 1,
                                name(crowdedOut)),
                brief.graph().shortestChain(holder, crowdedOut),
                "Pin it to a later wave, or raise the limits.");
    }

    SteeringException emptyWave(int wave, int waveCount) {
        int object = brief.pins()
                .waveOf()
                .keySet()
                .intStream()
                .filter(pinned -> brief.pins().waveOf().get(pinned) > wave)
                .findFirst()
                .orElseThrow();
        return conflict(
                "%s %s, which would leave wave %d empty: without the pins, the plan has %d."
                        .formatted(name(object), constraint(object), wave + 1, waveCount),
                IntList.of(object),
                "Pin it to an earlier wave, or lower maxSize.");
    }

    private String leadsBefore(int object) {
        int own = brief.priorityGroups().groupOf(object);
        List<PriorityGroups.PriorityGroup> leads = brief.priorityGroups().groups();
        String named = leads.subList(0, own == PriorityGroups.NONE ? leads.size() : own).stream()
                .filter(lead -> !lead.members().isEmpty())
                .map(lead -> lead.name().isEmpty() ? "the priority" : "the use case '" + lead.name() + "'")
                .collect(Collectors.joining(" and "));
        return named.isEmpty() ? "the converter's helpers" : named;
    }

    private String constraint(int object) {
        return brief.pins().contains(object)
                ? "is pinned to wave " + (brief.pins().waveOf().get(object) + 1)
                : membership(object);
    }

    private String membership(int object) {
        return switch (brief.kindOf(object)) {
            case PRIORITY -> "goes with the priority";
            case USE_CASE -> "goes with the use case '" + brief.priorityGroups().useCaseOf(object) + "'";
            default ->
                brief.ranks().bandOfStage()[brief.stageOf(object)]
                                < brief.ranks().firmCount()
                        ? "goes with the helpers"
                        : "follows all that comes first";
        };
    }

    private String name(int object) {
        return brief.graph().unit(object).name().qualified();
    }

    private SteeringException conflict(String cause, IntList chain, String advice) {
        return SteeringException.contradiction(
                PinnedObjects.FIELD,
                cause,
                chain.intStream().mapToObj(brief.graph()::unit).toList(),
                advice);
    }
}
