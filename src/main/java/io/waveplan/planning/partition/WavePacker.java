package io.waveplan.planning.partition;

import io.waveplan.graph.EdgeDirection;
import io.waveplan.planning.problem.Stage;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import it.unimi.dsi.fastutil.longs.LongPriorityQueue;
import it.unimi.dsi.fastutil.longs.LongRBTreeSet;
import it.unimi.dsi.fastutil.longs.LongSortedSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * The initial partition: packs clusters into waves by list scheduling (Graham, 1966). A wave starts with the largest
 * cluster whose needs are placed. It then takes those that fit and have most in common with it: that need it, need the
 * same earlier waves, or are needed by the same later clusters. A wave may be small, but is too large only as a single
 * cycle. O(m log n), as the search around a hub is bounded.
 */
final class WavePacker {
    private static final int NONE = -1;
    private static final int MAX_SCAN = 128;

    /** How much an edge that ends up inside the wave attracts, where one to a shared neighbour counts 1. */
    private static final int INSIDE_ATTRACTION = 4;

    /** A wave that is large enough takes only clusters that have this share of their edges in common with it. */
    private static final float CLOSE_AFFINITY = 0.6f;

    private final WeightedDag dag;
    private final int[] waveOf;
    private final int[] openNeeds;
    private final LongSortedSet ready = new LongRBTreeSet();
    private final List<IntArrayList> dependentsOfWave = new ArrayList<>();
    private final int[] waveSharedWith;
    private final int[] dependentSharedWith;
    private final int[] attractedBy;
    private final int[] attractions;
    private final LongPriorityQueue candidates = new LongHeapPriorityQueue();
    private int stage;
    private int wave = NONE;
    private int filled;
    private boolean hasEdges;

    private WavePacker(WeightedDag dag) {
        this.dag = dag;
        int count = dag.nodeCount();
        waveOf = new int[count];
        openNeeds = new int[count];
        waveSharedWith = new int[count];
        dependentSharedWith = new int[count];
        attractedBy = new int[count];
        attractions = new int[count];
        Stream.of(waveOf, waveSharedWith, dependentSharedWith, attractedBy).forEach(waves -> Arrays.fill(waves, NONE));
        Arrays.setAll(openNeeds, node -> dag.degree(node, EdgeDirection.NEEDS));
    }

    static NodeAssignment pack(WeightedDag dag, List<Stage> stages) {
        WavePacker packer = new WavePacker(dag);
        int node = 0;
        for (Stage rules : stages) {
            for (; node < dag.nodeCount() && dag.stage(node) == packer.stage; node++) {
                if (packer.openNeeds[node] == 0) {
                    packer.ready.add(packer.readyRank(node));
                }
            }
            packer.packStage(rules);
            packer.stage++;
        }
        return new NodeAssignment(packer.waveOf, packer.wave + 1);
    }

    private void packStage(Stage rules) {
        if (wave == NONE || rules.startsWave()) {
            openWave();
        }
        int wanted = rules.fewestWaves() ? rules.maxSize() : rules.minSize();
        while (!ready.isEmpty()) {
            int room = filled == 0 ? Integer.MAX_VALUE : rules.maxSize() - filled;
            int next = closest(room, filled < wanted ? 0 : CLOSE_AFFINITY);
            if (next == NONE && (filled < wanted || !hasEdges)) {
                next = largestReady(room);
            }
            if (next == NONE) {
                openWave();
            } else {
                place(next);
            }
        }
    }

    private void openWave() {
        wave++;
        filled = 0;
        hasEdges = false;
        candidates.clear();
        dependentsOfWave.add(new IntArrayList());
    }

    private int closest(int room, float leastAffinity) {
        while (room > 0 && !candidates.isEmpty()) {
            int node = ScoredItems.item(candidates.dequeueLong());
            if (waveOf[node] == NONE && dag.size(node) <= room && affinity(node) >= leastAffinity) {
                return node;
            }
        }
        return NONE;
    }

    private int largestReady(int room) {
        if (room < 1) {
            return NONE;
        }
        LongSortedSet fitting = ready.tailSet(ScoredItems.highestFirst((float) room, 0));
        return fitting.isEmpty() ? NONE : ScoredItems.item(fitting.firstLong());
    }

    private void place(int node) {
        ready.remove(readyRank(node));
        waveOf[node] = wave;
        filled += dag.size(node);
        hasEdges |= dag.degree(node) > 0;
        for (int edge = dag.firstEdge(node); edge < dag.firstDependent(node); edge++) {
            int earlier = waveOf[dag.neighbour(edge)];
            if (earlier != wave && waveSharedWith[earlier] != wave) {
                waveSharedWith[earlier] = wave;
                attractUnplaced(dependentsOfWave.get(earlier));
            }
        }
        for (int edge = dag.firstDependent(node); edge < dag.endEdge(node); edge++) {
            int dependent = dag.neighbour(edge);
            dependentsOfWave.get(wave).add(dependent);
            if (--openNeeds[dependent] == 0 && dag.stage(dependent) == stage) {
                ready.add(readyRank(dependent));
            }
            attract(dependent, INSIDE_ATTRACTION * dag.weight(edge));
            if (dependentSharedWith[dependent] != wave && dag.degree(dependent, EdgeDirection.NEEDS) <= MAX_SCAN) {
                dependentSharedWith[dependent] = wave;
                for (int need = dag.firstEdge(dependent); need < dag.firstDependent(dependent); need++) {
                    attract(dag.neighbour(need), 1);
                }
            }
        }
    }

    /** Drops the placed clusters that it passes, so that the next scan of the list gets further. */
    private void attractUnplaced(IntArrayList dependents) {
        int left = MAX_SCAN;
        for (int at = dependents.size() - 1; at >= 0 && left > 0; at--) {
            int dependent = dependents.getInt(at);
            if (waveOf[dependent] == NONE) {
                attract(dependent, 1);
                left--;
            } else {
                dependents.set(at, dependents.topInt());
                dependents.popInt();
            }
        }
    }

    private void attract(int node, int amount) {
        if (waveOf[node] == NONE && dag.stage(node) == stage) {
            attractions[node] = (attractedBy[node] == wave ? attractions[node] : 0) + amount;
            attractedBy[node] = wave;
            if (openNeeds[node] == 0) {
                candidates.enqueue(ScoredItems.highestFirst(affinity(node), node));
            }
        }
    }

    private float affinity(int node) {
        return attractions[node] / (dag.degree(node) + 1f);
    }

    /** Largest first. Single objects with no edge come last, as they fill any gap at no cost. */
    private long readyRank(int node) {
        return ScoredItems.highestFirst(
                dag.degree(node) == 0 && dag.size(node) == 1 ? 0f : (float) dag.size(node), node);
    }
}
