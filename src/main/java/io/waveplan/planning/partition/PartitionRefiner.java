package io.waveplan.planning.partition;

import io.waveplan.graph.Digraph;
import io.waveplan.graph.EdgeDirection;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * The refinement phase, a local search: moves nodes between waves where the order allows, for more edges inside and
 * fewer links between waves. Moves that change nothing are taken too, as they make room for others. A node that wants
 * into a full wave may evict a member.
 *
 * <p>A node can gain edges only in the earliest and the latest wave that it may take, and can shed links in the wave of
 * a sibling, so it has three candidates. With a fixed number of passes that is O(n + m).
 */
final class PartitionRefiner {
    private static final int NONE = -1;
    private static final int PASSES = 3;

    /** A graph with more nodes outgrows the cache, where a pass costs twice as much. It gets only the first, which gains most. */
    private static final int MANY_NODES = 1 << 16;

    private static final int EVICTION_TRIES = 16;

    /** A hub is rarely free to move, and costs much to look at. */
    private static final int MAX_EVICTED_DEGREE = 64;

    /** A node that would lose more edges than this by any move is left alone. */
    private static final int MAX_LOSS = 1;

    /** One sibling in this many is replaced by any wave at all, which lets small waves find members. */
    private static final int SIBLINGS_PER_RANDOM_WAVE = 6;

    /** Looking for a sibling misses the cache, so only a node that holds up a weak link does. */
    private static final float MIN_GAIN_FOR_SIBLING_SEARCH = 0.1f;

    /** Rounding must not hide a move that changes nothing. */
    private static final float NO_GAIN = -0.01f;

    private enum MoveTarget {
        EARLIEST,
        LATEST,
        SIBLING
    }

    private static final MoveTarget[] MOVE_TARGETS = MoveTarget.values();

    private final WeightedDag dag;
    private final int[] waveOf;
    private final QuotientGraph quotient;
    private final Digraph membersAtStart;
    private final MoveGains mover;
    private final MoveGains evicted;

    /** Nodes that have no move to make until a neighbour moves. */
    private final boolean[] inactive;

    /** For each full wave, the highest gain for which no eviction was found in this pass. */
    private final float[] failedEvictionGain;

    private final SplittableRandom random = new SplittableRandom(0);

    private PartitionRefiner(WeightedDag dag, NodeAssignment waves, QuotientGraph quotient) {
        this.dag = dag;
        this.waveOf = waves.groupOf().clone();
        this.quotient = quotient;
        membersAtStart = waves.members();
        mover = new MoveGains();
        evicted = new MoveGains();
        inactive = new boolean[waveOf.length];
        failedEvictionGain = new float[waves.groupCount()];
    }

    /** Returns the improved waves, and keeps the quotient graph in step with them. */
    static NodeAssignment refine(WeightedDag dag, NodeAssignment waves, QuotientGraph quotient) {
        PartitionRefiner refiner = new PartitionRefiner(dag, waves, quotient);
        int passes = dag.nodeCount() > MANY_NODES ? 1 : PASSES;
        for (int pass = 0; pass < passes; pass++) {
            Arrays.fill(refiner.failedEvictionGain, 0);
            for (int at = 0; at < dag.nodeCount(); at++) {
                refiner.visit(refiner.membersAtStart.target(pass % 2 == 0 ? at : dag.nodeCount() - 1 - at));
            }
        }
        return new NodeAssignment(refiner.waveOf, waves.groupCount());
    }

    private void visit(int node) {
        inactive[node] = inactive[node]
                || !mover.load(node)
                || mover.isEnclosed()
                || (mover.leastLoss() > MAX_LOSS && !quotient.isSmall(mover.currentWave));
        if (!inactive[node]) {
            makeBestMove();
        }
    }

    private void makeBestMove() {
        float leaving = mover.leavingGain();
        float shrinking = quotient.resizingGain(mover.currentWave, -mover.size());
        int open = NONE;
        float openGain = NO_GAIN;
        int full = NONE;
        float fullGain = 0;
        for (MoveTarget candidate : MOVE_TARGETS) {
            boolean idle = candidate == MoveTarget.SIBLING
                    && leaving + shrinking < MIN_GAIN_FOR_SIBLING_SEARCH
                    && dag.degree(mover.node) > 0;
            int wave = idle ? NONE : waveFor(mover, candidate);
            if (wave == NONE) {
                continue;
            }
            if (quotient.room(wave) >= mover.size()) {
                float gain = gainOfJoining(mover, wave, leaving + shrinking);
                if (gain >= openGain) {
                    open = wave;
                    openGain = gain;
                }
            } else if (leaving + mover.inside(wave) > failedEvictionGain[wave]) {
                float gain = leaving + mover.joiningGain(wave);
                if (gain > Math.max(fullGain, failedEvictionGain[wave])) {
                    full = wave;
                    fullGain = gain;
                }
            }
        }
        if (full != NONE && fullGain > openGain) {
            if (pushInto(full, fullGain + shrinking - openGain)) {
                return;
            }
            failedEvictionGain[full] = fullGain;
        }
        if (open != NONE) {
            mover.moveTo(open);
            activateAround(mover.node);
        }
    }

    /** Puts the mover into a full wave, if a member can leave it for less than the given gain. */
    private boolean pushInto(int wave, float gain) {
        int vacated = mover.currentWave;
        float budget = gain + quotient.resizingGain(wave, mover.size());
        mover.moveTo(wave);
        int count = membersAtStart.degree(wave);
        int start = random.nextInt(count + 1);
        for (int tried = 0; tried < Math.min(count, EVICTION_TRIES); tried++) {
            int member = membersAtStart.target(membersAtStart.firstEdge(wave) + (start + tried) % count);
            boolean makesRoom =
                    waveOf[member] == wave && member != mover.node && dag.size(member) >= -quotient.room(wave);
            if (makesRoom
                    && dag.degree(member) <= MAX_EVICTED_DEGREE
                    && evicted.load(member)
                    && evict(vacated, budget)) {
                activateAround(mover.node);
                activateAround(member);
                return true;
            }
        }
        mover.moveTo(vacated);
        return false;
    }

    private boolean evict(int vacated, float budget) {
        float left = budget + evicted.leavingGain() + quotient.resizingGain(evicted.currentWave, -evicted.size());
        return evictTo(evicted.allows(vacated) ? vacated : NONE, left)
                || evictTo(waveFor(evicted, MoveTarget.EARLIEST), left)
                || evictTo(waveFor(evicted, MoveTarget.LATEST), left);
    }

    private boolean evictTo(int wave, float budget) {
        boolean pays =
                wave != NONE && quotient.room(wave) >= evicted.size() && gainOfJoining(evicted, wave, budget) >= 0;
        if (pays) {
            evicted.moveTo(wave);
        }
        return pays;
    }

    /** The whole gain of a move. Links only cost, so they aren't looked up where the rest is a loss already. */
    private float gainOfJoining(MoveGains gains, int wave, float gainSoFar) {
        float gain = gainSoFar + quotient.resizingGain(wave, gains.size());
        return gain + gains.inside(wave) < NO_GAIN ? Float.NEGATIVE_INFINITY : gain + gains.joiningGain(wave);
    }

    private int waveFor(MoveGains gains, MoveTarget candidate) {
        int wave = switch (candidate) {
            case EARLIEST -> gains.earliest;
            case LATEST -> gains.latest;
            case SIBLING -> siblingWave(gains);
        };
        boolean promising = candidate == MoveTarget.SIBLING || gains.inside(wave) > 0;
        return promising && gains.allows(wave) && !quotient.isEmpty(wave) ? wave : NONE;
    }

    /** The wave of a node that shares a need or a dependent with this one. */
    private int siblingWave(MoveGains gains) {
        int node = gains.node;
        if (dag.degree(node) == 0 || random.nextInt(SIBLINGS_PER_RANDOM_WAVE) == 0) {
            return random.nextInt(gains.earliest, gains.latest + 1);
        }
        int edge = random.nextInt(dag.firstEdge(node), dag.endEdge(node));
        int shared = dag.neighbour(edge);
        EdgeDirection back = edge < dag.firstDependent(node) ? EdgeDirection.DEPENDENTS : EdgeDirection.NEEDS;
        return waveOf[dag.neighbour(random.nextInt(dag.firstEdge(shared, back), dag.endEdge(shared, back)))];
    }

    private void activateAround(int moved) {
        inactive[moved] = false;
        for (int edge = dag.firstEdge(moved); edge < dag.endEdge(moved); edge++) {
            inactive[dag.neighbour(edge)] = false;
        }
    }

    /** One node's edges, summed by the wave at their far end, and what moving the node would gain. It is reused. */
    private final class MoveGains {
        private final int[] entryOfWave = new int[quotient.waveCount()];
        // Only a node's own wave can hold both its needs and its dependents.
        private final int[] waves = new int[quotient.waveCount() + 1];
        private final int[] weights = new int[quotient.waveCount() + 1];
        private int node;
        private int currentWave;
        private int count;
        private int earliest;
        private int latest;
        private int needsInEarliest;
        private int dependentsInLatest;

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
            int ifEarlier = earliest == currentWave ? 0 : needsInEarliest;
            int ifLater = latest == currentWave ? 0 : dependentsInLatest;
            return inside(currentWave) - Math.max(ifEarlier, ifLater);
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
}
