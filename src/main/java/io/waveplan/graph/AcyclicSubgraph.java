package io.waveplan.graph;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A growing set of edges with no loop, and an order that meets them all: Pearce and Kelly (2006). An edge that the
 * order already meets costs O(1). For another, the nodes between its ends are searched from both ends in turn, so a
 * loop is usually found long before either search is complete. The search has to be exact, so it has no bound: a
 * cycle in which everything needs everything at random costs O(m^2).
 */
public final class AcyclicSubgraph {
    private final BidirectionalGraph graph;
    private final int[] positions;
    private final boolean[] admitted;
    private long steps;
    private final StepwiseSearch amongNeeds = new StepwiseSearch(EdgeDirection.NEEDS);
    private final StepwiseSearch amongDependents = new StepwiseSearch(EdgeDirection.DEPENDENTS);
    private final @Nullable EdgeDirection[] foundBy;

    public AcyclicSubgraph(BidirectionalGraph graph, int[] startingPositions) {
        this.graph = graph;
        this.positions = startingPositions.clone();
        this.admitted = new boolean[graph.edgeCount()];
        this.foundBy = new EdgeDirection[graph.nodeCount()];
    }

    public void admitUnlessLoop(int edge) {
        int dependent = graph.dependent(edge);
        int needed = graph.needed(edge);
        admitted[edge] = positions[needed] < positions[dependent] || moveBefore(needed, dependent);
    }

    /** Searches only until that has taken so many steps in all. From then on the order stays as it is. */
    void admitUnlessLoop(int edge, long mostSteps) {
        if (steps < mostSteps || positions[graph.needed(edge)] < positions[graph.dependent(edge)]) {
            admitUnlessLoop(edge);
        }
    }

    public IntStream refused() {
        return IntStream.range(0, admitted.length).filter(edge -> !admitted[edge]);
    }

    /** The nodes, each after all that it needs through admitted edges. */
    public int[] order() {
        return FlatArrays.inverse(positions);
    }

    private boolean moveBefore(int needed, int dependent) {
        amongNeeds.start(needed);
        amongDependents.start(dependent);
        boolean loop = false;
        while (!loop && (amongNeeds.isOpen() || amongDependents.isOpen())) {
            steps++;
            loop = amongNeeds.stepMeetsOther(positions[dependent], positions[needed])
                    || amongDependents.stepMeetsOther(positions[dependent], positions[needed]);
        }
        if (!loop) {
            int[] moved = IntStream.concat(amongNeeds.byPosition(), amongDependents.byPosition())
                    .toArray();
            int[] freed =
                    Arrays.stream(moved).map(node -> positions[node]).sorted().toArray();
            for (int at = 0; at < moved.length; at++) {
                positions[moved[at]] = freed[at];
            }
        }
        amongNeeds.clear();
        amongDependents.clear();
        return !loop;
    }

    /** A breadth-first search over admitted edges that takes one edge a step, so a hub can't hold up the other. */
    private final class StepwiseSearch {
        private final EdgeDirection direction;
        private final IntArrayList found = new IntArrayList();
        private int current;
        private int edgeIndex;

        StepwiseSearch(EdgeDirection direction) {
            this.direction = direction;
        }

        void start(int node) {
            found.add(node);
            foundBy[node] = direction;
            current = 0;
            edgeIndex = 0;
        }

        boolean isOpen() {
            return current < found.size();
        }

        boolean stepMeetsOther(int lowest, int highest) {
            if (!isOpen()) {
                return false;
            }
            int node = found.getInt(current);
            int edge = graph.edge(node, direction, edgeIndex++);
            if (edgeIndex == graph.degree(node, direction)) {
                current++;
                edgeIndex = 0;
            }
            int next = graph.farEnd(edge, direction);
            if (!admitted[edge] || positions[next] < lowest || positions[next] > highest) {
                return false;
            }
            if (foundBy[next] == null) {
                foundBy[next] = direction;
                found.add(next);
            }
            return foundBy[next] != direction;
        }

        IntStream byPosition() {
            found.unstableSort((left, right) -> Integer.compare(positions[left], positions[right]));
            return found.intStream();
        }

        void clear() {
            for (int at = 0; at < found.size(); at++) {
                foundBy[found.getInt(at)] = null;
            }
            found.clear();
        }
    }
}
