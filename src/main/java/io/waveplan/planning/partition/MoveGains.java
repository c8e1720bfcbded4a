package io.waveplan.planning.partition;

/** One node's edges, summed by the wave at their far end, and what moving the node would gain. It is reused. */
final class MoveGains {
    private final WeightedDag dag;
    private final int[] waveOf;
    private final QuotientGraph quotient;
    private final int[] slotOfWave;
    private final int[] waves;
    private final int[] weights;
    private int node;
    private int home;

    private int count;
    private int earliest;
    private int latest;
    private int needsInEarliest;
    private int usersInLatest;

    MoveGains(WeightedDag dag, int[] waveOf, QuotientGraph quotient) {
        this.dag = dag;
        this.waveOf = waveOf;
        this.quotient = quotient;
        slotOfWave = new int[quotient.waveCount()];
        // Only a node's own wave can hold both its needs and its users.
        waves = new int[quotient.waveCount() + 1];
        weights = new int[quotient.waveCount() + 1];
    }

    /** Looks at a node, and returns whether the order lets it move at all. */
    boolean survey(int surveyed) {
        node = surveyed;
        home = waveOf[node];
        count = 0;
        earliest = quotient.firstWave(dag.stage(node));
        latest = quotient.lastWave(dag.stage(node));
        gather(dag.firstEdge(node), dag.firstUser(node));
        int needsCount = count;
        gather(dag.firstUser(node), dag.endEdge(node));
        needsInEarliest = 0;
        usersInLatest = 0;
        for (int slot = 0; slot < needsCount; slot++) {
            if (waves[slot] >= earliest) {
                earliest = waves[slot];
                needsInEarliest = weights[slot];
            }
        }
        for (int slot = needsCount; slot < count; slot++) {
            if (waves[slot] <= latest) {
                latest = waves[slot];
                usersInLatest = weights[slot];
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

    int home() {
        return home;
    }

    int earliest() {
        return earliest;
    }

    int latest() {
        return latest;
    }

    boolean allows(int wave) {
        return wave != home && wave >= earliest && wave <= latest;
    }

    /** Whether all its edges are inside its wave. */
    boolean isEnclosed() {
        return count == 1 && waves[0] == home;
    }

    /** The node's edges that would be inside the given wave. Only the first and last that it may take have any. */
    int inside(int wave) {
        return wave == earliest ? needsInEarliest : wave == latest ? usersInLatest : 0;
    }

    /** How many more edges it has inside its wave than it could have in any other. */
    int attachment() {
        return inside(home) - Math.max(earliest == home ? 0 : needsInEarliest, latest == home ? 0 : usersInLatest);
    }

    /** What its wave gains when the node leaves, sizes aside. */
    float leavingGain() {
        float gain = -inside(home);
        for (int slot = 0; slot < count; slot++) {
            if (waves[slot] != home) {
                int needs = quotient.edges(home, waves[slot]);
                gain += QuotientGraph.linkCost(needs) - QuotientGraph.linkCost(needs - weights[slot]);
            }
        }
        return gain;
    }

    /** What is gained when the node, having left, joins the given wave, sizes aside. */
    float joiningGain(int wave) {
        float gain = inside(wave);
        for (int slot = 0; slot < count; slot++) {
            if (waves[slot] != wave) {
                // The link between the two waves has just lost the edges that are now inside.
                int needs = quotient.edges(wave, waves[slot]) - (waves[slot] == home ? inside(wave) : 0);
                gain -= QuotientGraph.linkCost(needs + weights[slot]) - QuotientGraph.linkCost(needs);
            }
        }
        return gain;
    }

    void moveTo(int wave) {
        for (int slot = 0; slot < count; slot++) {
            quotient.addEdges(home, waves[slot], -weights[slot]);
            quotient.addEdges(wave, waves[slot], weights[slot]);
        }
        quotient.resize(home, -dag.size(node));
        quotient.resize(wave, dag.size(node));
        waveOf[node] = wave;
        home = wave;
    }

    private void gather(int firstEdge, int endEdge) {
        int firstSlot = count;
        for (int edge = firstEdge; edge < endEdge; edge++) {
            int wave = waveOf[dag.neighbour(edge)];
            int slot = slotOfWave[wave];
            if (slot < firstSlot || slot >= count || waves[slot] != wave) {
                slot = count++;
                slotOfWave[wave] = slot;
                waves[slot] = wave;
                weights[slot] = 0;
            }
            weights[slot] += dag.weight(edge);
        }
    }
}
