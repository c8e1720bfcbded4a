package io.waveplan.planning.problem;

import io.waveplan.estate.Unit;
import io.waveplan.graph.Digraph;
import io.waveplan.graph.ObjectGraph;
import io.waveplan.graph.StronglyConnectedComponents;
import java.util.BitSet;

/**
 * What has to exist before the rest of its group, in order. Each value's objects need only objects of that value or an
 * earlier one, so that deploying in this order meets every need for a schema or database, with no edge to follow.
 */
public enum PrerequisiteKind {
    /** Databases and schemas that need nothing but each other. */
    PLAIN_CONTAINER,
    /** Converter helpers, and what they need. */
    HELPER,
    /** The remaining containers, and what they need. */
    OTHER_CONTAINER,
    NONE;

    /** The kind of each component. */
    public static PrerequisiteKind[] of(ObjectGraph graph) {
        Digraph needs = graph.allNeeds();
        BitSet forHelpers = needs.reachableFrom(graph.objectsWhere(Unit::helper));
        BitSet forContainers =
                needs.reachableFrom(graph.objectsWhere(unit -> unit.type().isContainer()));
        StronglyConnectedComponents components = graph.components();
        PrerequisiteKind[] kinds = new PrerequisiteKind[components.count()];
        for (int component = 0; component < kinds.length; component++) {
            int object = components.firstMember(component);
            boolean plain = forContainers.get(object)
                    && graph.unit(object).type().isContainer()
                    && needs.targets(object).allMatch(need -> kinds[components.componentOf(need)] == PLAIN_CONTAINER);
            kinds[component] = plain
                    ? PLAIN_CONTAINER
                    : forHelpers.get(object) ? HELPER : forContainers.get(object) ? OTHER_CONTAINER : NONE;
        }
        return kinds;
    }
}
