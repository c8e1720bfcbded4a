package io.waveplan.planning.partition;

/** One node's edges, summed by the wave at their far end, and what moving the node would gain. It is reused. */
final class MoveGains {
    private final WeightedDag dag;
    private final int[] waveOf;
    private final QuotientGraph quotient;
    private final int[] entryOfWave;
    private final int[] waves;
    private final int[] weights;
    private int node;
    private int currentWave;

    private int count;
    private int earliest;
    private int latest;
    private int needsInEarliest;
    private int dependentsInLatest;

    MoveGains(WeightedDag dag, int[] waveOf, QuotientGraph quotient) {
        this.dag = dag;
        this.waveOf = waveOf;
        this.quotient = quotient;
        entryOfWave = new int[quotient.waveCount()];
        // Only a node's own wave can hold both its needs and its dependents.
        waves = new int[quotient.waveCount() + 1];
        weights = new int[quotient.waveCount() + 1];
    }

    /** Looks at a node, and returns whether the order lets it move at all. */
    boolean load(int next) {
        node = next;
        currentWave = waveOf[node];
        count = 0;
        earliest = quotient.firstWave(dag.stage(node));
        latest = quotient.lastWave(dag.stage(node));
        sumByWave(dag.firstEdge(node), dag.firstDependent(node));
        int needsCount = count;
        sumByWave(dag.firstDependent(node), dag.endEdge(node));
        needsInEarliest = 0;
        dependentsInLatest = 0;
        for (int entry = 0; entry < needsCount; entry++) {
            if (waves[entry] >= earliest) {
                earliest = waves[entry];
                needsInEarliest = weights[entry];
            }
        }
        for (int entry = needsCount; entry < count; entry++) {
            if (waves[entry] <= latest) {
                latest = waves[entry];
                dependentsInLatest = weights[entry];
            }
        }
        return earliest < latest;
    }

    int size() {
        return dag.size(node);
    }

    int node() {
        return node;
    }

    int currentWave() {
        return currentWave;
    }

    int earliest() {
        return earliest;
    }

    int latest() {
        return latest;
    }

    boolean allows(int wave) {
        return wave != currentWave && wave >= earliest && wave <= latest;
    }

    /** Whether all its edges are inside its wave. */
    boolean isEnclosed() {
        return count == 1 && waves[0] == currentWave;
    }

    /** The node's edges that would be inside the given wave. Only the first and last that it may take have any. */
    int inside(int wave) {
        return wave == earliest ? needsInEarliest : wave == latest ? dependentsInLatest : 0;
    }

    /** How many more edges it has inside its wave than it could have in any other. */
    int leastLoss() {
        return inside(currentWave)
                - Math.max(
                        earliest == currentWave ? 0 : needsInEarliest, latest == currentWave ? 0 : dependentsInLatest);
    }

    /** What its wave gains when the node leaves, sizes aside. */
    float leavingGain() {
        float gain = -inside(currentWave);
        for (int entry = 0; entry < count; entry++) {
            if (waves[entry] != currentWave) {
                int needs = quotient.edges(currentWave, waves[entry]);
                gain += QuotientGraph.linkCost(needs) - QuotientGraph.linkCost(needs - weights[entry]);
            }
        }
        return gain;
    }

    /** What is gained when the node, having left, joins the given wave, sizes aside. */
    float joiningGain(int wave) {
        float gain = inside(wave);
        for (int entry = 0; entry < count; entry++) {
            if (waves[entry] != wave) {
                // The link between the two waves has just lost the edges that are now inside.
                int needs = quotient.edges(wave, waves[entry]) - (waves[entry] == currentWave ? inside(wave) : 0);
                gain -= QuotientGraph.linkCost(needs + weights[entry]) - QuotientGraph.linkCost(needs);
            }
        }
        return gain;
    }

    void moveTo(int wave) {
        for (int entry = 0; entry < count; entry++) {
            quotient.addEdges(currentWave, waves[entry], -weights[entry]);
            quotient.addEdges(wave, waves[entry], weights[entry]);
        }
        quotient.resize(currentWave, -dag.size(node));
        quotient.resize(wave, dag.size(node));
        waveOf[node] = wave;
        currentWave = wave;
    }

    private void sumByWave(int firstEdge, int endEdge) {
        int firstEntry = count;
        for (int edge = firstEdge; edge < endEdge; edge++) {
            int wave = waveOf[dag.neighbour(edge)];
            int entry = entryOfWave[wave];
            if (entry < firstEntry || entry >= count || waves[entry] != wave) {
                entry = count++;
                entryOfWave[wave] = entry;
                waves[entry] = wave;
                weights[entry] = 0;
            }
            weights[entry] += dag.weight(edge);
        }
    }
}
