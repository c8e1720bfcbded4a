package io.waveplan.planning;

import io.waveplan.graph.Components;
import io.waveplan.graph.Digraph;
import io.waveplan.graph.ObjectGraph;
import java.util.BitSet;

/**
 * The last step: holds a plan against its graph and its priority, whatever the steps that order and cut did. A broken rule
 * is a fault of the planner, and no plan is better than a wrong one. O(n + m).
 */
final class Verifier {
    private final Plan plan;
    private final ObjectGraph graph;

    private Verifier(Plan plan) {
        this.plan = plan;
        this.graph = plan.graph();
    }

    /** Throws {@link IllegalStateException} unless the plan is complete, ordered and sized. */
    static void verify(Plan plan) {
        Verifier verifier = new Verifier(plan);
        verifier.complete();
        verifier.ordered();
        verifier.sized();
    }

    private void complete() {
        BitSet seen = new BitSet(graph.size());
        for (Plan.Wave wave : plan.waves()) {
            if (wave.objects().isEmpty()) {
                throw new IllegalStateException("The plan has an empty wave");
            }
            wave.objects().forEach(object -> {
                require(!seen.get(object), object, "is planned twice");
                seen.set(object);
            });
        }
        int firstUnseen = seen.nextClearBit(0);
        require(firstUnseen == graph.size(), firstUnseen, "is in no wave");
    }

    private void ordered() {
        Digraph needs = graph.allNeeds();
        Components components = graph.components();
        int priorityCount = plan.priority().first().cardinality();
        for (int object = 0; object < graph.size(); object++) {
            for (int edge = needs.firstEdge(object); edge < needs.endEdge(object); edge++) {
                int needed = needs.target(edge);
                if (components.containing(needed) == components.containing(object)) {
                    require(plan.waveOf(needed) == plan.waveOf(object), object, "is parted from its cycle");
                } else {
                    require(plan.position(needed) < plan.position(object), object, "comes before what it needs");
                }
            }
            boolean early = plan.position(object) < priorityCount;
            require(early == plan.priority().first().get(object), object, "is on the wrong side of the priority");
        }
    }

    private void sized() {
        Components components = graph.components();
        for (Plan.Wave wave : plan.waves()) {
            int size = wave.objects().size();
            int first = wave.objects().getInt(0);
            boolean oneCycle = components.size(components.containing(first)) == size;
            require(size <= plan.options().maxSize() || oneCycle, first, "starts a wave above maxSize");
        }
    }

    private void require(boolean holds, int object, String fault) {
        if (!holds) {
            throw new IllegalStateException("The plan is wrong: the object with id "
                    + graph.unit(object).id() + " " + fault);
        }
    }
}
