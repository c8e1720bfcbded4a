package io.waveplan.planning;

import io.waveplan.estate.Unit;
import io.waveplan.graph.Components;
import io.waveplan.graph.Digraph;
import io.waveplan.graph.ObjectGraph;
import java.util.BitSet;

/**
 * Where containers and helpers stand within their group. Each value's objects need only objects of that value or an
 * earlier one, so that deploying in this order meets every need for a schema or database, with no edge to follow.
 */
enum Footing {
    /** Databases and schemas that need nothing but each other. */
    PLAIN_CONTAINER,
    /** Converter helpers, and what they need. */
    HELPER,
    /** The remaining containers, and what they need. */
    OTHER_CONTAINER,
    NONE;

    /** The footing of each component. */
    static Footing[] of(ObjectGraph graph) {
        Digraph needs = graph.allNeeds();
        BitSet forHelpers = needs.reach(graph.where(Unit::helper));
        BitSet forContainers = needs.reach(graph.where(unit -> unit.type().isContainer()));
        Components components = graph.components();
        Footing[] footings = new Footing[components.count()];
        for (int component = 0; component < footings.length; component++) {
            int object = components.firstMember(component);
            boolean plain = forContainers.get(object)
                    && graph.unit(object).type().isContainer()
                    && needs.targets(object).allMatch(need -> footings[components.containing(need)] == PLAIN_CONTAINER);
            footings[component] = plain
                    ? PLAIN_CONTAINER
                    : forHelpers.get(object) ? HELPER : forContainers.get(object) ? OTHER_CONTAINER : NONE;
        }
        return footings;
    }
}
