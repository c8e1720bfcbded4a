package io.waveplan.planning;

import io.waveplan.graph.Digraph;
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
 * @param slotOf each block's wave: for a cycle, the one that holds most of it. {@link Slots#NONE} if the block is new
 * @param worth how many of a block's objects move if it leaves that wave
 */
record Homes(Slots slots, List<String> keys, int[] segments, int[] slotOfPin, int[] slotOf, int[] worth) {
    static Homes of(Blocks blocks, Places places, Bands bands, int pinnedWaves, boolean fixedNumbers) {
        int blockCount = blocks.dag().nodeCount();
        int[] waveOf = new int[blockCount];
        int[] worth = new int[blockCount];
        for (int block = 0; block < blockCount; block++) {
            int wave = blocks.dag().size(block) == 1
                    ? places.waveOf()[blocks.firstObject(block)]
                    : Majority.of(wavesOf(block, blocks, places).filter(other -> other != Places.NONE));
            waveOf[block] = wave;
            worth[block] = blocks.dag().size(block) == 1
                    ? 1
                    : (int) wavesOf(block, blocks, places)
                            .filter(other -> other == wave)
                            .count();
        }
        int[] votes = majorities(blocks, waveOf, Math.max(places.keys().size(), pinnedWaves), bands);
        for (int wave = 0; wave < pinnedWaves; wave++) {
            int unclaimed = wave >= places.keys().size()
                    ? bands.segmentOfBand()[bands.count() - 1]
                    : wave == 0 ? 0 : votes[wave - 1];
            votes[wave] = votes[wave] == Places.NONE ? unclaimed : votes[wave];
        }
        int[] kept = IntStream.range(0, votes.length)
                .filter(wave -> votes[wave] != Places.NONE)
                .toArray();
        IntArrays.mergeSort(kept, IntComparator.comparingInt(wave -> votes[wave]));
        int[] slotOfWave = new int[votes.length];
        for (int index = 0; index < kept.length; index++) {
            slotOfWave[kept[index]] = Slots.ofWave(index);
        }
        return new Homes(
                new Slots(kept.length, fixedNumbers ? pinnedWaves : 0),
                Arrays.stream(kept)
                        .mapToObj(wave ->
                                wave < places.keys().size() ? places.keys().get(wave) : "")
                        .toList(),
                Arrays.stream(kept).map(wave -> votes[wave]).toArray(),
                fixedNumbers
                        ? IntStream.range(0, pinnedWaves).map(Slots::ofWave).toArray()
                        : slotOfWave,
                Arrays.stream(waveOf)
                        .map(wave -> wave == Places.NONE ? Slots.NONE : slotOfWave[wave])
                        .toArray(),
                worth);
    }

    /** For each group of blocks, the segment that most of its objects are in; {@link Places#NONE} if it has no block. */
    static int[] majorities(Blocks blocks, int[] groupOf, int groupCount, Bands bands) {
        Digraph.Builder votes = new Digraph.Builder(groupCount);
        for (int block = 0; block < groupOf.length; block++) {
            for (int left = blocks.dag().size(block); left > 0 && groupOf[block] != Places.NONE; left--) {
                votes.add(groupOf[block], bands.segmentOfStage(blocks.dag().stage(block)));
            }
        }
        Digraph cast = votes.build();
        return IntStream.range(0, groupCount)
                .map(group -> Majority.of(cast.targets(group)))
                .toArray();
    }

    private static IntStream wavesOf(int block, Blocks blocks, Places places) {
        return blocks.objects().targets(block).map(object -> places.waveOf()[object]);
    }
}
