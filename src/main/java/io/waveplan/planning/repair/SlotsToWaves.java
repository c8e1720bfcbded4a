package io.waveplan.planning.repair;

import io.waveplan.graph.Cancellation;
import io.waveplan.graph.Digraph;
import io.waveplan.graph.EdgeDirection;
import io.waveplan.planning.Planner;
import io.waveplan.planning.partition.Condensation;
import io.waveplan.planning.partition.MultilevelPartitioner;
import io.waveplan.planning.partition.WeightedDag;
import io.waveplan.planning.plan.Plan;
import io.waveplan.planning.plan.WaveAssignment;
import io.waveplan.planning.problem.NodeWeights;
import io.waveplan.planning.problem.PlanningProblem;
import io.waveplan.planning.problem.Stage;
import io.waveplan.planning.problem.WaveKind;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns the slots of a repair into waves: the gaps are partitioned as a fresh plan is, and each wave is put in order. */
record SlotsToWaves(PlanningProblem brief, Condensation blocks, WaveAssignment earlier) {
    private record SlotWave(int slot, String key, IntList blocks) {}

    /** The placement learns which of its waves have taken in their neighbours. */
    List<Plan.PlannedWave> waves(SlotPlacement placement, boolean joinSmall) {
        Digraph members = placement.members();
        Stream<SlotWave> kept = IntStream.range(0, placement.slots().waveCount())
                .mapToObj(wave -> new SlotWave(
                        WaveSlots.ofWave(wave),
                        placement.homes().keys().get(wave),
                        IntArrayList.toList(members.targets(WaveSlots.ofWave(wave)))))
                .filter(batch -> !batch.blocks.isEmpty());
        List<SlotWave> batches = Stream.concat(kept, newWaves(placement, members))
                .sorted(Comparator.comparingInt(SlotWave::slot))
                .toList();
        List<SlotWave> joined = joined(batches, placement.slots(), joinSmall);
        joined.stream()
                .filter(batch -> !batch.key.isEmpty())
                .forEach(batch -> placement.absorb(batch.blocks, batch.slot));
        long[] ranks = new long[blocks.dag().nodeCount()];
        return joined.stream()
                .map(batch -> Planner.wave(brief, batch.key, blocks.expand(ordered(batch.blocks, ranks))))
                .toList();
    }

    private Stream<SlotWave> newWaves(SlotPlacement placement, Digraph members) {
        WeightedDag dag = blocks.dag();
        int[] chosen = IntStream.range(0, members.nodeCount())
                .filter(WaveSlots::isGap)
                .flatMap(members::targets)
                .toArray();
        if (chosen.length == 0) {
            return Stream.of();
        }
        List<Stage> stages = new ArrayList<>();
        int[] stageOf = new int[dag.nodeCount()];
        Digraph.Builder selection = new Digraph.Builder(chosen.length);
        for (int at = 0; at < chosen.length; at++) {
            int block = chosen[at];
            boolean opensGap = at == 0 || placement.slotOf(block) != placement.slotOf(chosen[at - 1]);
            if (opensGap || dag.stage(block) != dag.stage(chosen[at - 1])) {
                Stage rules = brief.staging().stages().get(dag.stage(block));
                boolean startsWave = opensGap || segment(block) != segment(chosen[at - 1]);
                stages.add(new Stage(rules.kind(), startsWave, rules.fewestWaves(), rules.minSize(), rules.maxSize()));
            }
            stageOf[block] = stages.size() - 1;
            selection.add(at, block);
        }
        Digraph waves = new MultilevelPartitioner(stages, Cancellation.byCurrentThread())
                .partition(
                        dag.select(chosen, dag::size, block -> stageOf[block]),
                        blocks.weights().ofGroups(selection.build()));
        return IntStream.range(0, waves.nodeCount())
                .mapToObj(wave -> IntArrayList.toList(waves.targets(wave).map(node -> chosen[node])))
                .map(wave -> new SlotWave(placement.slotOf(wave.getInt(0)), "", wave));
    }

    /** Joins neighbours that fit one wave: for the priority's sake, or if one is small and joining is free or asked for. */
    private List<SlotWave> joined(List<SlotWave> batches, WaveSlots slots, boolean joinSmall) {
        List<SlotWave> joined = new ArrayList<>();
        for (SlotWave batch : batches) {
            SlotWave before = joined.isEmpty() ? null : joined.get(joined.size() - 1);
            if (before != null
                    && batch.slot >= slots.firstOpenGap()
                    && shouldJoin(before, batch, joinSmall)
                    && fitOneWave(before, batch)) {
                SlotWave named =
                        before.key.isEmpty() || (!batch.key.isEmpty() && size(batch) > size(before)) ? batch : before;
                before.blocks.addAll(batch.blocks);
                joined.set(joined.size() - 1, new SlotWave(named.slot, named.key, before.blocks));
            } else {
                joined.add(batch);
            }
        }
        return joined;
    }

    private boolean shouldJoin(SlotWave first, SlotWave second, boolean joinSmall) {
        boolean free = first.key.isEmpty() || second.key.isEmpty();
        if (brief.pins().isEmpty() && brief.kindOf(blocks.firstObject(second.blocks.getInt(0))) == WaveKind.PRIORITY) {
            return true;
        }
        return (free || joinSmall)
                && Math.min(size(first), size(second)) < brief.options().minSize()
                && !(holdsPin(first) && holdsPin(second));
    }

    private boolean fitOneWave(SlotWave first, SlotWave second) {
        NodeWeights.WaveLoads loads = blocks.weights().emptyLoads(1);
        int[] both = IntStream.concat(first.blocks.intStream(), second.blocks.intStream())
                .toArray();
        Arrays.stream(both).forEach(block -> loads.add(0, block));
        return !loads.isOver(0) && Arrays.stream(both).allMatch(block -> segment(block) == segment(both[0]));
    }

    private int size(SlotWave batch) {
        return batch.blocks.intStream().map(blocks.dag()::size).sum();
    }

    private boolean holdsPin(SlotWave batch) {
        return batch.blocks.intStream().flatMap(blocks.objects()::targets).anyMatch(brief.pins()::contains);
    }

    /** The baseline's order where it is right. A block that was before a need follows it closely. */
    private IntStream ordered(IntList wave, long[] ranks) {
        int[] order = wave.toIntArray();
        Arrays.sort(order);
        for (int block : order) {
            long band = brief.ranks().bandOfStage()[blocks.dag().stage(block)];
            ranks[block] = blocks.dag()
                    .neighbours(block, EdgeDirection.NEEDS)
                    .mapToLong(needed -> ranks[needed])
                    .reduce(band << Integer.SIZE | earlier.positionOf()[blocks.firstObject(block)], Math::max);
        }
        IntArrays.mergeSort(order, (left, right) -> Long.compare(ranks[left], ranks[right]));
        Arrays.stream(order).forEach(block -> ranks[block] = 0);
        return Arrays.stream(order);
    }

    private int segment(int block) {
        return brief.ranks().segmentOfStage(blocks.dag().stage(block));
    }
}
