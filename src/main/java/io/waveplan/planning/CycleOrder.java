package io.waveplan.planning;

import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Phase;
import io.waveplan.estate.Relations;
import io.waveplan.graph.Cycle;
import io.waveplan.graph.Digraph;
import io.waveplan.graph.ObjectGraph;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Orders the members of a cycle. The needs that the order leaves unmet are its deferred edges.
 *
 * <p>{@link FeedbackOrder} proposes an order that leaves little unmet. The needs are then admitted one at a time, and
 * one is deferred only if it closes a loop of admitted ones. Views' needs go first, because a view can't be created
 * before what it reads: one of them is deferred only in a loop that is all views. Of the others, those that the
 * proposal meets go first. A small cycle is also tried with the stronger ones first, and keeps the lighter result.
 */
final class CycleOrder {
    private static final Pattern LATE_BINDING_VERB = Pattern.compile("(?i).*(foreign.?key|call|exec).*|fk");

    /** Admitting needs against the proposal moves nodes about, which only a small cycle can afford. */
    private static final int SMALL_CYCLE_EDGES = 1000;

    /** How much it hurts to defer a need. */
    private enum Strength {
        /** A foreign key is added by ALTER TABLE, and a call is resolved when it runs. */
        FOREIGN_KEY_OR_CALL(4),
        /** Most databases compile a routine whose tables don't exist yet. */
        OF_ROUTINE(5),
        OTHER(7),
        OF_VIEW(8);

        private final int weight;

        Strength(int weight) {
            this.weight = weight;
        }
    }

    private CycleOrder() {}

    /** The objects of a cycle in deployment order. */
    static int[] of(ObjectGraph graph, int component) {
        Cycle cycle = Cycle.of(graph, component);
        Digraph needs = cycle.needs();
        int[] sources = new int[needs.edgeCount()];
        Strength[] strengths = new Strength[needs.edgeCount()];
        Map<Relations, Boolean> lateBinding = new HashMap<>();
        for (int node = 0; node < needs.nodeCount(); node++) {
            for (int edge = needs.firstEdge(node); edge < needs.endEdge(node); edge++) {
                int object = cycle.objects()[node];
                int needed = cycle.objects()[needs.target(edge)];
                boolean late = lateBinding.computeIfAbsent(graph.relations(object, needed), CycleOrder::bindsLate);
                sources[edge] = node;
                strengths[edge] =
                        strength(graph.unit(object).type(), graph.unit(needed).type(), late);
            }
        }
        EdgeList edges = new EdgeList(needs, sources);
        int[] proposed = FeedbackOrder.positions(
                edges, edge -> strengths[edge].weight, edge -> strengths[edge] == Strength.OF_VIEW);

        IntPredicate against = edge -> proposed[edges.needed(edge)] > proposed[edges.user(edge)];
        IntUnaryOperator weakness = edge -> Strength.OF_VIEW.ordinal() - strengths[edge].ordinal();
        AcyclicSubgraph fewest = admitInTurn(edges, proposed, edge -> {
            int view = strengths[edge] == Strength.OF_VIEW ? 0 : 2;
            return against.test(edge) ? view + 1 + weakness.applyAsInt(edge) : view;
        });
        AcyclicSubgraph weakest = edges.edgeCount() > SMALL_CYCLE_EDGES
                ? fewest
                : admitInTurn(edges, proposed, edge -> 2 * weakness.applyAsInt(edge) + (against.test(edge) ? 1 : 0));
        AcyclicSubgraph better =
                weakest.refused().mapToLong(edge -> strengths[edge].weight).sum()
                                < fewest.refused()
                                        .mapToLong(edge -> strengths[edge].weight)
                                        .sum()
                        ? weakest
                        : fewest;
        return Arrays.stream(better.order()).map(node -> cycle.objects()[node]).toArray();
    }

    private static AcyclicSubgraph admitInTurn(EdgeList edges, int[] proposed, IntUnaryOperator turnOfEdge) {
        int[] turns = IntStream.range(0, edges.edgeCount()).map(turnOfEdge).toArray();
        Digraph byTurn = Digraph.grouping(turns, Arrays.stream(turns).max().orElseThrow() + 1);
        AcyclicSubgraph met = new AcyclicSubgraph(edges, proposed);
        Cancellation cancellation = Cancellation.byCurrentThread();
        for (int at = 0; at < turns.length; at++) {
            cancellation.check();
            met.admitUnlessLoop(byTurn.target(at));
        }
        return met;
    }

    private static Strength strength(ObjectType user, ObjectType needed, boolean bindsLate) {
        if (user.phase() == Phase.VIEW) {
            return Strength.OF_VIEW;
        }
        if (isRoutine(user)) {
            return bindsLate || isRoutine(needed) ? Strength.FOREIGN_KEY_OR_CALL : Strength.OF_ROUTINE;
        }
        return needed.isTable() && (bindsLate || user.isTable()) ? Strength.FOREIGN_KEY_OR_CALL : Strength.OTHER;
    }

    private static boolean isRoutine(ObjectType type) {
        return type.phase().compareTo(Phase.FUNCTION) >= 0;
    }

    private static boolean bindsLate(Relations relations) {
        return !relations.verbs().isEmpty()
                && relations.verbs().stream().allMatch(LATE_BINDING_VERB.asMatchPredicate());
    }
}
