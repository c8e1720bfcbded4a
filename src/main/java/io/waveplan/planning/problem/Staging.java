package io.waveplan.planning.problem;

import io.waveplan.estate.Phase;
import io.waveplan.graph.Digraph;
import io.waveplan.graph.ObjectGraph;
import io.waveplan.graph.StronglyConnectedComponents;
import io.waveplan.planning.options.LargeTables;
import io.waveplan.planning.options.Ordering;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.steering.PriorityGroups;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Puts each cycle or single object into its stage.
 *
 * <pre>
 * category:   priority | use cases | table | view | function | procedure | etl
 * dependency: priority | use cases | mixed , etl
 * none:       priority | use cases | mixed
 * level:      priority | use cases | foundation | level 0 | its large tables | its review | level 1 | ...
 * </pre>
 *
 * A wave may span a comma but not a bar, and with no use case it may span a mixed ordering's first bar. Each group is
 * divided further by {@link PrerequisiteKind}.
 */
record Staging(List<Stage> stages, int[] stageOfComponent) {

    private static final List<WaveKind> KINDS_IN_LEVEL = List.of(WaveKind.LEVEL, WaveKind.LARGE_TABLE, WaveKind.REVIEW);

    /** Objects that an ordering keeps together. A lower number is deployed earlier. */
    private record OrderingGroup(int number, WaveKind kind) {}

    static Staging of(
            ObjectGraph graph,
            PlanOptions options,
            PriorityGroups priorityGroups,
            EffectivePhases phases,
            NodeWeights weights) {
        StronglyConnectedComponents components = graph.components();
        PrerequisiteKind[] prerequisites = PrerequisiteKind.of(graph);
        IntFunction<OrderingGroup> byOrdering = switch (options.ordering()) {
            case CATEGORY -> component -> byCategory(phases.of(components.firstMember(component)));
            case DEPENDENCY -> component -> byDependency(phases.of(components.firstMember(component)));
            case LEVEL -> byLevel(graph, prerequisites, options.largeTables());
            case NONE -> component -> new OrderingGroup(1, WaveKind.MIXED);
        };
        IntFunction<OrderingGroup> groupOf = component -> {
            int priorityGroup = priorityGroups.groupOf(components.firstMember(component));
            if (priorityGroup != PriorityGroups.NONE) {
                return new OrderingGroup(
                        priorityGroup,
                        priorityGroup == PriorityGroups.PRIORITY ? WaveKind.PRIORITY : WaveKind.USE_CASE);
            }
            OrderingGroup group = byOrdering.apply(component);
            return new OrderingGroup(priorityGroups.groups().size() + group.number, group.kind);
        };

        int[] numbers = IntStream.range(0, components.count())
                .map(component -> groupOf.apply(component).number)
                .toArray();
        Digraph groups = Digraph.grouping(numbers, Arrays.stream(numbers).max().orElse(0) + 1);
        List<Stage> stages = new ArrayList<>();

        int[] stageOfComponent = new int[components.count()];
        for (int number = 0; number < groups.nodeCount(); number++) {
            if (groups.degree(number) == 0) {
                continue;
            }
            int[] members = groups.targets(number).toArray();
            WaveKind kind = groupOf.apply(members[0]).kind;
            int objects = Arrays.stream(members).map(components::size).sum();
            boolean even = objects == members.length && !weights.hasSeveralLimits();
            // A level is cut into the fewest waves, all of about one size.
            boolean byLevel = options.ordering() == Ordering.LEVEL;
            int leastWaves = (objects - 1) / options.maxSize() + 1;
            int minSize = byLevel ? objects / leastWaves : options.minSize();
            int maxSize = byLevel && even ? (objects - 1) / leastWaves + 1 : options.maxSize();
            boolean fewestWaves = byLevel || kind == WaveKind.PRIORITY;
            boolean startsWave = switch (options.ordering()) {
                case CATEGORY, LEVEL -> true;
                case DEPENDENCY, NONE ->
                    kind == WaveKind.USE_CASE
                            || (!stages.isEmpty()
                                    && stages.get(stages.size() - 1).kind() == WaveKind.USE_CASE);
            };
            for (PrerequisiteKind prerequisite : PrerequisiteKind.values()) {
                int stage = stages.size();
                for (int component : members) {
                    if (prerequisites[component] == prerequisite) {
                        stageOfComponent[component] = stage;
                        if (stages.size() == stage) {
                            stages.add(
                                    new Stage(number, prerequisite, kind, startsWave, fewestWaves, minSize, maxSize));
                            startsWave = false;
                        }
                    }
                }
            }
        }
        return new Staging(List.copyOf(stages), stageOfComponent);
    }

    /** The inverse of the numbering in {@link #byLevel}. */
    static int levelOfGroup(int number) {
        return (number - 2) / KINDS_IN_LEVEL.size();
    }

    private static OrderingGroup byCategory(Phase phase) {
        return new OrderingGroup(1 + phase.ordinal(), WaveKind.of(phase));
    }

    private static OrderingGroup byDependency(Phase phase) {
        return phase == Phase.ETL ? new OrderingGroup(2, WaveKind.ETL) : new OrderingGroup(1, WaveKind.MIXED);
    }

    private static IntFunction<OrderingGroup> byLevel(
            ObjectGraph graph, PrerequisiteKind[] prerequisites, LargeTables largeTables) {
        int[] levels = graph.levels();
        return component -> {
            if (prerequisites[component] != PrerequisiteKind.NONE) {
                return new OrderingGroup(1, WaveKind.FOUNDATION);
            }
            int object = graph.components().firstMember(component);
            WaveKind kind = graph.isInCycle(object)
                            || graph.missingCount(object) > 0
                            || graph.unit(object).isFlagged()
                    ? WaveKind.REVIEW
                    : largeTables.isLarge(graph.unit(object)) ? WaveKind.LARGE_TABLE : WaveKind.LEVEL;
            return new OrderingGroup(
                    2 + levels[component] * KINDS_IN_LEVEL.size() + KINDS_IN_LEVEL.indexOf(kind), kind);
        };
    }
}
