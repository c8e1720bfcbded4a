package io.waveplan.planning.partition;

import io.waveplan.planning.problem.Stage;
import it.unimi.dsi.fastutil.Hash;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.Arrays;
import java.util.List;

/**
 * The graph of the waves while they are refined: their sizes, the links between them, and what those cost, measured in
 * edges inside a wave. A link is all needs of one wave for another. The figures stay true when clusters are taken
 * apart, so one instance serves a whole hierarchy.
 */
final class QuotientGraph {
    private static final float COST_OF_LINK = 0.8f;
    private static final float COST_OF_MISSING_OBJECT = 0.3f;
    private static final float PROHIBITIVE = 1e4f;

    /** How waves under the minimum size are treated. */
    enum SmallWavePolicy {
        /** A wave pays for its distance from the minimum or from empty, so that it either fills or dissolves. */
        DISCOURAGED,
        FORBIDDEN
    }

    private final int[] sizes;
    private final Stage[] rules;
    private final int[] firstWaves;
    private final int[] lastWaves;
    /** Each link is kept at both its waves, so that rating a move reads two small tables and not one huge one. */
    private final Int2IntOpenHashMap[] links;

    private final SmallWavePolicy smallWaves;

    QuotientGraph(WeightedDag dag, List<Stage> stages, NodeAssignment waves, SmallWavePolicy smallWaves) {
        this.smallWaves = smallWaves;
        sizes = new int[waves.groupCount()];
        rules = new Stage[waves.groupCount()];
        firstWaves = new int[stages.size()];
        lastWaves = new int[stages.size()];
        links = new Int2IntOpenHashMap[waves.groupCount()];
        Arrays.setAll(links, wave -> new Int2IntOpenHashMap(1, Hash.FAST_LOAD_FACTOR));
        Arrays.fill(firstWaves, Integer.MAX_VALUE);
        int[] waveOf = waves.groupOf();
        for (int node = 0; node < waveOf.length; node++) {
            int wave = waveOf[node];
            int stage = dag.stage(node);
            sizes[wave] += dag.size(node);
            rules[wave] = stages.get(stage);
            firstWaves[stage] = Math.min(firstWaves[stage], wave);
            lastWaves[stage] = Math.max(lastWaves[stage], wave);
            for (int edge = dag.firstEdge(node); edge < dag.firstDependent(node); edge++) {
                addEdges(wave, waveOf[dag.neighbour(edge)], dag.weight(edge));
            }
        }
    }

    /**
     * What it costs that one wave has this many needs in another: as much again for many as for one. A flat cost
     * would reward only the move that takes a link's last need; this one also leads needs from weak links to strong.
     */
    static float linkCost(int needs) {
        return needs == 0 ? 0 : COST_OF_LINK * (2 - 1f / needs);
    }

    int waveCount() {
        return sizes.length;
    }

    /** A node stays among the waves that its stage had at first, which keeps the stages in order. */
    int firstWave(int stage) {
        return firstWaves[stage];
    }

    int lastWave(int stage) {
        return lastWaves[stage];
    }

    boolean isEmpty(int wave) {
        return sizes[wave] == 0;
    }

    boolean isSmall(int wave) {
        return sizes[wave] < rules[wave].minSize();
    }

    int room(int wave) {
        return rules[wave].maxSize() - sizes[wave];
    }

    void resize(int wave, int change) {
        sizes[wave] += change;
    }

    float resizingGain(int wave, int change) {
        return sizeCost(wave, sizes[wave]) - sizeCost(wave, sizes[wave] + change);
    }

    /** How many needs lie between two waves. They all lead from the later one to the earlier. */
    int edges(int wave, int other) {
        return links[wave].get(other);
    }

    void addEdges(int wave, int other, int change) {
        if (wave != other) {
            links[wave].addTo(other, change);
            links[other].addTo(wave, change);
        }
    }

    private float sizeCost(int wave, int size) {
        int shortfall = Math.max(0, rules[wave].minSize() - size);
        return smallWaves == SmallWavePolicy.FORBIDDEN
                ? PROHIBITIVE * shortfall
                : COST_OF_MISSING_OBJECT * Math.min(size, shortfall);
    }
}
