package io.waveplan.planning.cycles;

import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Phase;
import io.waveplan.estate.Relations;
import io.waveplan.graph.AcyclicSubgraph;
import io.waveplan.graph.BidirectionalGraph;
import io.waveplan.graph.Cancellation;
import io.waveplan.graph.CycleSubgraph;
import io.waveplan.graph.Digraph;
import io.waveplan.graph.FlatArrays;
import io.waveplan.graph.ObjectGraph;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Orders the members of a cycle. The needs that the order leaves unmet are its deferred edges.
 *
 * <p>{@link FeedbackArcSet} proposes an order that leaves little unmet: the best, where the cycle is small. The needs
 * are then admitted one at a time, and one is deferred only if it closes a loop of admitted ones. Views' needs go
 * first, because a view can't be created before what it reads: one of them is deferred only in a loop that is all
 * views. Of the others, those that the proposal meets go first. A small cycle is also tried with the stronger ones
 * first, and keeps the lighter result.
 *
 * <pre>
 * view v reads table t, and t has a default that calls function f, which reads v
 *   order:    f, t, v
 *   deferred: the need of f for v, the weakest of the three
 * </pre>
 */
public final class CycleOrder {
    private static final Pattern LATE_BINDING_VERB = Pattern.compile("(?i).*(foreign.?key|call|exec).*|fk");

    /** Admitting needs against the proposal moves nodes about, which only a small cycle can afford. */
    private static final int SMALL_CYCLE_EDGES = 1000;

    /** How much it hurts to defer a need. */
    private enum NeedStrength {
        /** A foreign key is added by ALTER TABLE, and a call is resolved when it runs. */
        FOREIGN_KEY_OR_CALL(4),
        /** Most databases compile a routine whose tables don't exist yet. */
        OF_ROUTINE(5),
        OTHER(7),
        OF_VIEW(8);

        private final int weight;

        NeedStrength(int weight) {
            this.weight = weight;
        }
    }

    private final BidirectionalGraph edges;
    private final NeedStrength[] strengths;

    private CycleOrder(BidirectionalGraph edges, NeedStrength[] strengths) {
        this.edges = edges;
        this.strengths = strengths;
    }

    /**
     * The objects of a cycle in deployment order.
     *
     * @param earlierPositions each object's position in an order to keep as far as the rules allow; null to
     *     search for the best
     */
    public static int[] of(ObjectGraph graph, int component, int @Nullable [] earlierPositions) {
        CycleSubgraph cycle = CycleSubgraph.of(graph, component);
        BidirectionalGraph edges = new BidirectionalGraph(cycle.needs());
        NeedStrength[] strengths = new NeedStrength[edges.edgeCount()];
        Map<Relations, Boolean> lateBinding = new HashMap<>();
        for (int edge = 0; edge < strengths.length; edge++) {
            int object = cycle.objects()[edges.dependent(edge)];
            int needed = cycle.objects()[edges.needed(edge)];
            boolean late = lateBinding.computeIfAbsent(graph.relations(object, needed), CycleOrder::bindsLate);
            strengths[edge] =
                    strength(graph.unit(object).type(), graph.unit(needed).type(), late);
        }
        CycleOrder order = new CycleOrder(edges, strengths);
        AcyclicSubgraph met = earlierPositions == null
                ? order.best()
                : order.deferFewest(relativePositions(cycle.objects(), earlierPositions));
        return Arrays.stream(met.order()).map(node -> cycle.objects()[node]).toArray();
    }

    private AcyclicSubgraph best() {
        FeedbackArcSet orders = new FeedbackArcSet(edges, this::cost);
        int[] proposed = orders.greedy(edge -> strengths[edge].weight, edge -> strengths[edge] == NeedStrength.OF_VIEW);
        boolean small = edges.nodeCount() <= FeedbackArcSet.MAX_EXACT_NODES;
        int[] sifted = small ? proposed : orders.sifted(proposed);
        AcyclicSubgraph fewest = deferFewest(sifted);
        if (small && fewest.refused().count() > 1) {
            return deferFewest(orders.exact());
        }
        if (edges.edgeCount() > SMALL_CYCLE_EDGES) {
            return fewest;
        }
        AcyclicSubgraph weakest = admitByPriority(sifted, edge -> 2 * weakness(edge) + (isUnmet(sifted, edge) ? 1 : 0));
        return deferredCost(weakest) < deferredCost(fewest) ? weakest : fewest;
    }

    private long deferredCost(AcyclicSubgraph met) {
        return met.refused().mapToLong(this::cost).sum();
    }

    private AcyclicSubgraph deferFewest(int[] proposed) {
        return admitByPriority(proposed, edge -> {
            int view = strengths[edge] == NeedStrength.OF_VIEW ? 0 : 2;
            return isUnmet(proposed, edge) ? view + 1 + weakness(edge) : view;
        });
    }

    private AcyclicSubgraph admitByPriority(int[] proposed, IntUnaryOperator priorityOfEdge) {
        int[] priorities =
                IntStream.range(0, edges.edgeCount()).map(priorityOfEdge).toArray();
        Digraph byPriority =
                Digraph.grouping(priorities, Arrays.stream(priorities).max().orElseThrow() + 1);
        AcyclicSubgraph met = new AcyclicSubgraph(edges, proposed);
        Cancellation cancellation = Cancellation.byCurrentThread();
        for (int at = 0; at < priorities.length; at++) {
            cancellation.check();
            met.admitUnlessLoop(byPriority.target(at));
        }
        return met;
    }

    private boolean isUnmet(int[] positions, int edge) {
        return positions[edges.needed(edge)] > positions[edges.dependent(edge)];
    }

    private int weakness(int edge) {
        return NeedStrength.OF_VIEW.ordinal() - strengths[edge].ordinal();
    }

    /** Sums of these compare by the views' needs first, then by the number of needs, then by their strength. */
    private long cost(int edge) {
        return strengths[edge] == NeedStrength.OF_VIEW ? 1L << 34 : (1L << 10) + strengths[edge].weight;
    }

    private static int[] relativePositions(int[] objects, int[] earlierPositions) {
        int[] nodes = IntStream.range(0, objects.length).toArray();
        IntArrays.quickSort(nodes, IntComparator.comparingInt(node -> earlierPositions[objects[node]]));
        return FlatArrays.inverse(nodes);
    }

    private static NeedStrength strength(ObjectType dependent, ObjectType needed, boolean bindsLate) {
        if (dependent.phase() == Phase.VIEW) {
            return NeedStrength.OF_VIEW;
        }
        if (isRoutine(dependent)) {
            return bindsLate || isRoutine(needed) ? NeedStrength.FOREIGN_KEY_OR_CALL : NeedStrength.OF_ROUTINE;
        }
        return needed.isTable() && (bindsLate || dependent.isTable())
                ? NeedStrength.FOREIGN_KEY_OR_CALL
                : NeedStrength.OTHER;
    }

    private static boolean isRoutine(ObjectType type) {
        return type.phase().compareTo(Phase.FUNCTION) >= 0;
    }

    private static boolean bindsLate(Relations relations) {
        return !relations.verbs().isEmpty()
                && relations.verbs().stream().allMatch(LATE_BINDING_VERB.asMatchPredicate());
    }
}
