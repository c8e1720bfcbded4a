package io.waveplan.planning.repair;

import static io.waveplan.graph.EdgeDirection.NEEDS;

import io.waveplan.graph.Digraph;
import io.waveplan.graph.EdgeDirection;
import io.waveplan.graph.FlatArrays;
import io.waveplan.planning.partition.Condensation;
import io.waveplan.planning.partition.WeightedDag;
import io.waveplan.planning.plan.WaveAssignment;
import io.waveplan.planning.problem.PrecedenceRanks;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/**
 * The slots that a repair can put a node in, and the one that each node has in the baseline. The odd slots are the
 * baseline's waves. The even ones are the gaps around them, whose nodes become new waves. Where a pin fixes a wave's
 * number, the gaps before it are closed.
 *
 * <pre>
 * slot:  0     1        2     3        4
 *        gap   wave 0   gap   wave 1   gap
 * </pre>
 *
 * The waves are sorted by the compatibility class that most of their objects are in, so a wave that has become a
 * priority as a whole keeps its members.
 */
final class WaveSlots {
    static final int NONE = WaveAssignment.NONE;

    private final List<String> keys;
    private final int[] classOfWave;
    private final int fixedWaves;
    private final int[] slotOfPinnedWave;
    private final int[] baselineSlots;
    private final int[] moveCosts;

    /** Slots from one to another, both included. */
    record SlotRange(int first, int last) {
        boolean isEmpty() {
            return first > last;
        }

        boolean contains(int slot) {
            return slot >= first && slot <= last;
        }

        SlotRange intersect(SlotRange other) {
            return new SlotRange(Math.max(first, other.first), Math.min(last, other.last));
        }
    }

    WaveSlots(
            Condensation condensation,
            WaveAssignment earlier,
            PrecedenceRanks ranks,
            int pinnedWaves,
            boolean fixedNumbers) {
        int[] waveOf = new int[condensation.dag().nodeCount()];
        moveCosts = new int[waveOf.length];
        for (int node = 0; node < waveOf.length; node++) {
            if (condensation.dag().size(node) == 1) {
                waveOf[node] = earlier.waveOf()[condensation.firstObject(node)];
                moveCosts[node] = 1;
            } else {
                int[] waves = condensation
                        .objects()
                        .targets(node)
                        .map(object -> earlier.waveOf()[object])
                        .toArray();
                int most = FlatArrays.mostCommon(Arrays.stream(waves).filter(wave -> wave != NONE), NONE);
                waveOf[node] = most;
                moveCosts[node] =
                        (int) Arrays.stream(waves).filter(wave -> wave == most).count();
            }
        }

        int earlierWaves = earlier.keys().size();
        int[] classes = majorityClasses(condensation, node -> waveOf[node], Math.max(earlierWaves, pinnedWaves), ranks);
        // Empty waves are dropped, unless a pin may count on them.
        for (int wave = 0; wave < pinnedWaves; wave++) {
            int fallback =
                    wave >= earlierWaves ? ranks.classOfRank(ranks.count() - 1) : wave == 0 ? 0 : classes[wave - 1];
            classes[wave] = classes[wave] == NONE ? fallback : classes[wave];
        }
        int[] kept = IntStream.range(0, classes.length)
                .filter(wave -> classes[wave] != NONE)
                .toArray();
        IntArrays.mergeSort(kept, IntComparator.comparingInt(wave -> classes[wave]));
        int[] slotOfWave = new int[classes.length];
        for (int index = 0; index < kept.length; index++) {
            slotOfWave[kept[index]] = ofWave(index);
        }

        keys = Arrays.stream(kept)
                .mapToObj(wave -> wave < earlierWaves ? earlier.keys().get(wave) : "")
                .toList();
        classOfWave = Arrays.stream(kept).map(wave -> classes[wave]).toArray();
        fixedWaves = fixedNumbers ? pinnedWaves : 0;
        slotOfPinnedWave = fixedNumbers
                ? IntStream.range(0, pinnedWaves).map(WaveSlots::ofWave).toArray()
                : slotOfWave;
        baselineSlots = Arrays.stream(waveOf)
                .map(wave -> wave == NONE ? NONE : slotOfWave[wave])
                .toArray();
    }

    /** For each group of nodes, the compatibility class of most of its objects; {@link #NONE} if it has no node. */
    static int[] majorityClasses(
            Condensation condensation, IntUnaryOperator groupOf, int groupCount, PrecedenceRanks ranks) {
        WeightedDag dag = condensation.dag();
        Digraph.Builder votes = new Digraph.Builder(groupCount);
        for (int node = 0; node < dag.nodeCount(); node++) {
            int group = groupOf.applyAsInt(node);
            for (int left = dag.size(node); left > 0 && group != NONE; left--) {
                votes.add(group, ranks.classOfStage(dag.stage(node)));
            }
        }
        Digraph cast = votes.build();
        return IntStream.range(0, groupCount)
                .map(group -> FlatArrays.mostCommon(cast.targets(group), NONE))
                .toArray();
    }

    static int ofWave(int wave) {
        return 2 * wave + 1;
    }

    static int gapBefore(int wave) {
        return 2 * wave;
    }

    /** The wave at the slot; for a gap, the one after it. */
    static int waveAt(int slot) {
        return slot / 2;
    }

    static boolean isGap(int slot) {
        return slot % 2 == 0;
    }

    /** The first of some choices that isn't {@link #NONE}. */
    static int firstFound(int... choices) {
        return Arrays.stream(choices).filter(slot -> slot != NONE).findFirst().orElseThrow();
    }

    int count() {
        return 2 * waveCount() + 1;
    }

    int waveCount() {
        return keys.size();
    }

    /** How many waves, from the first on, have to keep their numbers. */
    int fixedWaves() {
        return fixedWaves;
    }

    String key(int wave) {
        return keys.get(wave);
    }

    int classOfWave(int wave) {
        return classOfWave[wave];
    }

    /** The slot that a wave's number means in a pin. */
    int slotOfPinnedWave(int wave) {
        return slotOfPinnedWave[wave];
    }

    /** The node's wave: for a cycle, the one that holds most of it. {@link #NONE} if the node is new. */
    int baselineSlot(int node) {
        return baselineSlots[node];
    }

    boolean isInBaseline(int node) {
        return baselineSlots[node] != NONE;
    }

    /** How many of the node's objects move if it leaves its baseline slot. */
    int moveCost(int node) {
        return moveCosts[node];
    }

    /** The first gap that may be used. All later ones may too. */
    int firstOpenGap() {
        return gapBefore(fixedWaves);
    }

    boolean isClosed(int slot) {
        return isGap(slot) && slot < firstOpenGap();
    }

    /** The range without a closed gap at either end. */
    SlotRange trim(SlotRange range) {
        return new SlotRange(
                range.first + (isClosed(range.first) ? 1 : 0), range.last - (isClosed(range.last) ? 1 : 0));
    }

    /** The open gap of a range that is furthest in the given direction; else {@link #NONE}. */
    int openGapIn(SlotRange range, EdgeDirection towards) {
        int first = Math.max(range.first + (isGap(range.first) ? 0 : 1), firstOpenGap());
        int last = range.last - (isGap(range.last) ? 0 : 1);
        return first > last ? NONE : towards == NEEDS ? first : last;
    }
}
