package io.waveplan.planning;

import io.waveplan.estate.Phase;
import io.waveplan.graph.Components;
import io.waveplan.graph.Digraph;
import io.waveplan.graph.ObjectGraph;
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
 * A wave may span a comma but not a bar, and with no use case it may span a mixed ordering's first bar. Each group is divided further by {@link Footing}.
 */
record Grouping(List<Stage> stages, List<Role> roles, int[] stageOfComponent) {

    private static final List<WaveKind> KINDS_IN_LEVEL = List.of(WaveKind.LEVEL, WaveKind.LARGE_TABLE, WaveKind.REVIEW);

    /** Objects that an ordering keeps together. A lower rank is deployed earlier. */
    private record Group(int rank, WaveKind kind) {}

    /** What a stage is: which part of which group. */
    record Role(int group, Footing footing) {}

    static Grouping of(ObjectGraph graph, PlanOptions options, Precedence precedence, Phases phases, Weights weights) {
        Components components = graph.components();
        Footing[] footings = Footing.of(graph);
        IntFunction<Group> byOrdering = switch (options.ordering()) {
            case CATEGORY -> component -> byCategory(phases.of(components.firstMember(component)));
            case DEPENDENCY -> component -> byDependency(phases.of(components.firstMember(component)));
            case LEVEL -> byLevel(graph, footings, options.largeTables());
            case NONE -> component -> new Group(1, WaveKind.MIXED);
        };
        IntFunction<Group> groupOf = component -> {
            int lead = precedence.leadOf(components.firstMember(component));
            if (lead != Precedence.NONE) {
                return new Group(lead, lead == Precedence.PRIORITY ? WaveKind.PRIORITY : WaveKind.USE_CASE);
            }
            Group group = byOrdering.apply(component);
            return new Group(precedence.leads().size() + group.rank, group.kind);
        };

        int[] ranks = IntStream.range(0, components.count())
                .map(component -> groupOf.apply(component).rank)
                .toArray();
        Digraph groups = Digraph.grouping(ranks, Arrays.stream(ranks).max().orElse(0) + 1);
        List<Stage> stages = new ArrayList<>();
        List<Role> roles = new ArrayList<>();
        int[] stageOfComponent = new int[components.count()];
        for (int rank = 0; rank < groups.nodeCount(); rank++) {
            if (groups.degree(rank) == 0) {
                continue;
            }
            int[] members = groups.targets(rank).toArray();
            WaveKind kind = groupOf.apply(members[0]).kind;
            int objects = Arrays.stream(members).map(components::size).sum();
            boolean even = objects == members.length && !weights.areUneven();
            boolean startsWave = switch (options.ordering()) {
                case CATEGORY, LEVEL -> true;
                case DEPENDENCY, NONE ->
                    kind == WaveKind.USE_CASE
                            || (!stages.isEmpty()
                                    && stages.get(stages.size() - 1).kind() == WaveKind.USE_CASE);
            };
            for (Footing footing : Footing.values()) {
                int stage = stages.size();
                for (int component : members) {
                    if (footings[component] == footing) {
                        stageOfComponent[component] = stage;
                        if (stages.size() == stage) {
                            stages.add(stage(kind, startsWave, objects, even, options));
                            roles.add(new Role(rank, footing));
                            startsWave = false;
                        }
                    }
                }
            }
        }
        return new Grouping(List.copyOf(stages), List.copyOf(roles), stageOfComponent);
    }

    /** The inverse of the numbering in {@link #byLevel}. */
    static int levelOfGroup(int rank) {
        return (rank - 2) / KINDS_IN_LEVEL.size();
    }

    private static Stage stage(WaveKind kind, boolean startsWave, int objects, boolean even, PlanOptions options) {
        if (options.ordering() == Ordering.LEVEL) {
            int waves = (objects - 1) / options.maxSize() + 1;
            int evenMax = (objects - 1) / waves + 1;
            return new Stage(kind, startsWave, true, objects / waves, even ? evenMax : options.maxSize());
        }

        return new Stage(kind, startsWave, kind == WaveKind.PRIORITY, options.minSize(), options.maxSize());
    }

    private static Group byCategory(Phase phase) {
        return new Group(1 + phase.ordinal(), WaveKind.of(phase));
    }

    private static Group byDependency(Phase phase) {
        return phase == Phase.ETL ? new Group(2, WaveKind.ETL) : new Group(1, WaveKind.MIXED);
    }

    private static IntFunction<Group> byLevel(ObjectGraph graph, Footing[] footings, LargeTables largeTables) {
        int[] levels = graph.levels();
        return component -> {
            if (footings[component] != Footing.NONE) {
                return new Group(1, WaveKind.FOUNDATION);
            }
            int object = graph.components().firstMember(component);
            WaveKind kind = graph.isInCycle(object)
                            || graph.missingCount(object) > 0
                            || graph.unit(object).isFlagged()
                    ? WaveKind.REVIEW
                    : largeTables.include(graph.unit(object)) ? WaveKind.LARGE_TABLE : WaveKind.LEVEL;
            return new Group(2 + levels[component] * KINDS_IN_LEVEL.size() + KINDS_IN_LEVEL.indexOf(kind), kind);
        };
    }
}
