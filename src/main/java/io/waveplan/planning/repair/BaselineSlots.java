package io.waveplan.planning.repair;

import io.waveplan.graph.Digraph;
import io.waveplan.graph.FlatArrays;
import io.waveplan.planning.partition.Condensation;
import io.waveplan.planning.plan.WaveAssignment;
import io.waveplan.planning.problem.PrecedenceRanks;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntComparator;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The baseline's waves in the order of the bands, and the slot in which each block would like to stay. A wave belongs to
 * the segment that most of its objects are in, so one that has become a priority as a whole keeps its members.
 *
 * @param segments each wave's segment, in ascending order
 * @param slotOfPin the slot that each wave's number means in a pin
 * @param slotOf each block's wave: for a cycle, the one that holds most of it. {@link WaveSlots#NONE} if the block is new
 * @param worth how many of a block's objects move if it leaves that wave
 */
record BaselineSlots(WaveSlots slots, List<String> keys, int[] segments, int[] slotOfPin, int[] slotOf, int[] worth) {
    static BaselineSlots of(
            Condensation condensation,
            WaveAssignment assignment,
            PrecedenceRanks ranks,
            int pinnedWaves,
            boolean fixedNumbers) {
        int blockCount = condensation.dag().nodeCount();
        int[] waveOf = new int[blockCount];
        int[] worth = new int[blockCount];
        for (int block = 0; block < blockCount; block++) {
            int wave = condensation.dag().size(block) == 1
                    ? assignment.waveOf()[condensation.firstObject(block)]
                    : FlatArrays.mostCommon(
                            wavesOf(block, condensation, assignment).filter(other -> other != WaveAssignment.NONE));
            waveOf[block] = wave;
            worth[block] = condensation.dag().size(block) == 1
                    ? 1
                    : (int) wavesOf(block, condensation, assignment)
                            .filter(other -> other == wave)
                            .count();
        }
        int[] votes =
                majorities(condensation, waveOf, Math.max(assignment.keys().size(), pinnedWaves), ranks);
        for (int wave = 0; wave < pinnedWaves; wave++) {
            int unclaimed = wave >= assignment.keys().size()
                    ? ranks.segmentOfBand()[ranks.count() - 1]
                    : wave == 0 ? 0 : votes[wave - 1];
            votes[wave] = votes[wave] == WaveAssignment.NONE ? unclaimed : votes[wave];
        }
        int[] kept = IntStream.range(0, votes.length)
                .filter(wave -> votes[wave] != WaveAssignment.NONE)
                .toArray();
        IntArrays.mergeSort(kept, IntComparator.comparingInt(wave -> votes[wave]));
        int[] slotOfWave = new int[votes.length];
        for (int index = 0; index < kept.length; index++) {
            slotOfWave[kept[index]] = WaveSlots.ofWave(index);
        }
        return new BaselineSlots(
                new WaveSlots(kept.length, fixedNumbers ? pinnedWaves : 0),
                Arrays.stream(kept)
                        .mapToObj(wave -> wave < assignment.keys().size()
                                ? assignment.keys().get(wave)
                                : "")
                        .toList(),
                Arrays.stream(kept).map(wave -> votes[wave]).toArray(),
                fixedNumbers
                        ? IntStream.range(0, pinnedWaves).map(WaveSlots::ofWave).toArray()
                        : slotOfWave,
                Arrays.stream(waveOf)
                        .map(wave -> wave == WaveAssignment.NONE ? WaveSlots.NONE : slotOfWave[wave])
                        .toArray(),
                worth);
    }

    /** For each group of blocks, the segment that most of its objects are in; {@link WaveAssignment#NONE} if it has no block. */
    static int[] majorities(Condensation condensation, int[] groupOf, int groupCount, PrecedenceRanks ranks) {
        Digraph.Builder votes = new Digraph.Builder(groupCount);
        for (int block = 0; block < groupOf.length; block++) {
            for (int left = condensation.dag().size(block); left > 0 && groupOf[block] != WaveAssignment.NONE; left--) {
                votes.add(
                        groupOf[block], ranks.segmentOfStage(condensation.dag().stage(block)));
            }
        }
        Digraph cast = votes.build();
        return IntStream.range(0, groupCount)
                .map(group -> FlatArrays.mostCommon(cast.targets(group)))
                .toArray();
    }

    private static IntStream wavesOf(int block, Condensation condensation, WaveAssignment assignment) {
        return condensation.objects().targets(block).map(object -> assignment.waveOf()[object]);
    }
}
