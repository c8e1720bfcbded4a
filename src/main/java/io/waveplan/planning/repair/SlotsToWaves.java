package io.waveplan.planning.repair;

import static io.waveplan.graph.EdgeDirection.NEEDS;

import io.waveplan.graph.Digraph;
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
record SlotsToWaves(
        PlanningProblem problem,
        Condensation condensation,
        WaveAssignment earlier,
        WaveSlots slots,
        SlotPlacement placement) {

    /** A wave to be. Its key is empty if it is new. */
    private record SlotWave(int slot, String key, IntList nodes) {}

    /** The placement learns which of its waves have taken in their neighbours. */
    List<Plan.PlannedWave> waves(boolean joinSmall) {
        Digraph members = placement.members();
        Stream<SlotWave> kept = IntStream.range(0, slots.waveCount())
                .mapToObj(wave -> new SlotWave(
                        WaveSlots.ofWave(wave),
                        slots.key(wave),
                        IntArrayList.toList(members.targets(WaveSlots.ofWave(wave)))))
                .filter(wave -> !wave.nodes.isEmpty());
        List<SlotWave> waves = Stream.concat(kept, partitionGaps(members))
                .sorted(Comparator.comparingInt(SlotWave::slot))
                .toList();

        List<SlotWave> joined = joinNeighbours(waves, joinSmall);
        joined.stream().filter(wave -> !wave.key.isEmpty()).forEach(wave -> placement.absorb(wave.nodes, wave.slot));
        long[] sortKeys = new long[condensation.dag().nodeCount()];
        return joined.stream()
                .map(wave -> Plan.PlannedWave.of(problem, wave.key, condensation.expand(ordered(wave.nodes, sortKeys))))
                .toList();
    }

    private Stream<SlotWave> partitionGaps(Digraph members) {
        WeightedDag dag = condensation.dag();
        int[] inGaps = IntStream.range(0, members.nodeCount())
                .filter(WaveSlots::isGap)
                .flatMap(members::targets)
                .toArray();
        if (inGaps.length == 0) {
            return Stream.of();
        }

        List<Stage> stages = new ArrayList<>();
        int[] stageOf = new int[dag.nodeCount()];
        Digraph.Builder selection = new Digraph.Builder(inGaps.length);
        for (int at = 0; at < inGaps.length; at++) {
            int node = inGaps[at];
            boolean opensGap = at == 0 || placement.slotOf(node) != placement.slotOf(inGaps[at - 1]);
            if (opensGap || dag.stage(node) != dag.stage(inGaps[at - 1])) {

                boolean startsWave = opensGap || classOf(node) != classOf(inGaps[at - 1]);
                stages.add(problem.stages().get(dag.stage(node)).withStartsWave(startsWave));
            }
            stageOf[node] = stages.size() - 1;
            selection.add(at, node);
        }
        Digraph waves = new MultilevelPartitioner(stages)
                .partition(
                        dag.select(inGaps, dag::size, node -> stageOf[node]),
                        condensation.weights().ofGroups(selection.build()));
        return IntStream.range(0, waves.nodeCount())
                .mapToObj(wave -> IntArrayList.toList(waves.targets(wave).map(at -> inGaps[at])))
                .map(nodes -> new SlotWave(placement.slotOf(nodes.getInt(0)), "", nodes));
    }

    /** Joins neighbours that fit one wave: for the priority's sake, or if one is small and joining is free or asked for. */
    private List<SlotWave> joinNeighbours(List<SlotWave> waves, boolean joinSmall) {
        List<SlotWave> joined = new ArrayList<>();
        for (SlotWave wave : waves) {
            SlotWave before = joined.isEmpty() ? null : joined.get(joined.size() - 1);
            if (before != null
                    && wave.slot >= slots.firstOpenGap()
                    && shouldJoin(before, wave, joinSmall)
                    && fitOneWave(before, wave)) {
                SlotWave survivor =
                        before.key.isEmpty() || (!wave.key.isEmpty() && size(wave) > size(before)) ? wave : before;
                before.nodes.addAll(wave.nodes);
                joined.set(joined.size() - 1, new SlotWave(survivor.slot, survivor.key, before.nodes));
            } else {
                joined.add(wave);
            }
        }
        return joined;
    }

    private boolean shouldJoin(SlotWave first, SlotWave second, boolean joinSmall) {
        boolean free = first.key.isEmpty() || second.key.isEmpty();
        if (problem.pins().isEmpty()
                && problem.kindOf(condensation.firstObject(second.nodes.getInt(0))) == WaveKind.PRIORITY) {
            return true;
        }
        return (free || joinSmall)
                && Math.min(size(first), size(second)) < problem.options().minSize()
                && !(holdsPin(first) && holdsPin(second));
    }

    private boolean fitOneWave(SlotWave first, SlotWave second) {
        NodeWeights.WaveLoads loads = condensation.weights().emptyLoads(1);
        int[] both = IntStream.concat(first.nodes.intStream(), second.nodes.intStream())
                .toArray();
        Arrays.stream(both).forEach(node -> loads.add(0, node));
        return !loads.isOver(0) && Arrays.stream(both).allMatch(node -> classOf(node) == classOf(both[0]));
    }

    private int size(SlotWave wave) {
        return wave.nodes.intStream().map(condensation.dag()::size).sum();
    }

    private boolean holdsPin(SlotWave wave) {
        return wave.nodes.intStream().flatMap(condensation.objects()::targets).anyMatch(problem.pins()::contains);
    }

    /** The baseline's order where it is valid. A node that was before a need follows it closely. */
    private IntStream ordered(IntList wave, long[] sortKeys) {
        WeightedDag dag = condensation.dag();
        int[] order = wave.toIntArray();
        Arrays.sort(order);
        for (int node : order) {
            long rank = problem.ranks().firstRank(dag.stage(node));
            long ownKey = rank << Integer.SIZE | earlier.positionOf()[condensation.firstObject(node)];
            sortKeys[node] = dag.neighbours(node, NEEDS)
                    .mapToLong(needed -> sortKeys[needed])
                    .reduce(ownKey, Math::max);
        }
        IntArrays.mergeSort(order, (left, right) -> Long.compare(sortKeys[left], sortKeys[right]));
        Arrays.stream(order).forEach(node -> sortKeys[node] = 0);
        return Arrays.stream(order);
    }

    private int classOf(int node) {
        return problem.ranks().classOfStage(condensation.dag().stage(node));
    }
}
