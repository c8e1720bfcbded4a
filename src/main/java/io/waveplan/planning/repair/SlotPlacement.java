package io.waveplan.planning.repair;

import static io.waveplan.graph.EdgeDirection.DEPENDENTS;
import static io.waveplan.graph.EdgeDirection.NEEDS;
import static java.util.Objects.requireNonNullElse;

import io.waveplan.graph.Digraph;
import io.waveplan.graph.EdgeDirection;
import io.waveplan.graph.FlatArrays;
import io.waveplan.planning.partition.Condensation;
import io.waveplan.planning.partition.WeightedDag;
import io.waveplan.planning.problem.NodeWeights;
import io.waveplan.planning.problem.PlanningProblem;
import io.waveplan.planning.repair.WaveSlots.SlotRange;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which slot each node is in while a repair goes on, and the choice of a slot for one that has to move. */
final class SlotPlacement {
    /** Bounds the search for room, which would else cost each node a look at every wave. */
    private static final int MAX_PROBES = 64;

    private final PlanningProblem problem;
    private final WeightedDag dag;
    private final WaveSlots slots;
    private final SlotWindows windows;
    private final int[] slotOf;
    private final NodeWeights.WaveLoads loads;

    /** The waves that aren't full of objects, and the gaps that have some. */
    private final BitSet mayHaveRoom = new BitSet();

    /** The waves that have become part of a neighbour. */
    private final BitSet absorbed = new BitSet();

    /** For each stage, the slots around the waves of its compatibility class; null if that has none. */
    private final @Nullable SlotRange[] preferredRanges;

    SlotPlacement(PlanningProblem problem, Condensation condensation, WaveSlots slots, SlotWindows windows) {
        this.problem = problem;
        this.dag = condensation.dag();
        this.slots = slots;
        this.windows = windows;
        slotOf = FlatArrays.filled(dag.nodeCount(), WaveSlots.NONE);
        loads = condensation.weights().emptyLoads(slots.count());
        preferredRanges = preferredRanges(condensation);
        IntStream.range(0, slots.waveCount()).map(WaveSlots::ofWave).forEach(mayHaveRoom::set);
    }

    NodeWeights.WaveLoads loads() {
        return loads;
    }

    int slotOf(int node) {
        return slotOf[node];
    }

    /** A graph from each slot to the nodes that are in it at present. */
    Digraph members() {
        return Digraph.grouping(slotOf, slots.count());
    }

    void put(int node, int slot) {
        if (slotOf[node] != WaveSlots.NONE) {
            loads.remove(slotOf[node], node);
            updateRoom(slotOf[node]);
        }
        slotOf[node] = slot;
        loads.add(slot, node);
        updateRoom(slot);
    }

    /** Makes the nodes part of a wave. Another wave that they leave is gone for good. */
    void absorb(IntList nodes, int slot) {
        for (int node : nodes) {
            if (slotOf[node] != slot) {
                absorbed.set(slotOf[node]);
                put(node, slot);
            }
        }
    }

    /** The slots that the node may take, with the others where they are. */
    SlotRange range(int node) {
        int first = windows.first(node);
        int last = windows.last(node);
        for (int edge = dag.firstEdge(node); edge < dag.endEdge(node); edge++) {
            int other = slotOf[dag.neighbour(edge)];
            if (edge < dag.firstDependent(node)) {
                first = Math.max(first, other);
            } else if (other != WaveSlots.NONE) {
                last = Math.min(last, other);
            }
        }
        return new SlotRange(first, last);
    }

    /** The part of a range that is among the waves of the node's own kind. Only pins make a range wider than that. */
    SlotRange preferredPart(int node, SlotRange range) {
        SlotRange preferred = slots.trim(range.intersect(requireNonNullElse(preferredRanges[dag.stage(node)], range)));
        return preferred.isEmpty() ? range : preferred;
    }

    boolean fits(int node, int slot) {
        return WaveSlots.isGap(slot) ? !slots.isClosed(slot) : !absorbed.get(slot) && loads.hasRoom(slot, node);
    }

    int neighboursIn(int slot, int node, EdgeDirection direction) {
        return (int) dag.neighbours(node, direction)
                .filter(other -> slotOf[other] == slot)
                .count();
    }

    /** Another slot that is in use and has room, as far in the given direction as there is one; else {@link WaveSlots#NONE}. */
    int roomFor(int node, SlotRange range, EdgeDirection towards) {
        int slot = towards == NEEDS ? mayHaveRoom.nextSetBit(range.first()) : mayHaveRoom.previousSetBit(range.last());
        for (int probes = 0; probes < MAX_PROBES && range.contains(slot); probes++) {
            if (slot != slotOf[node] && fits(node, slot)) {
                return slot;
            }
            slot = towards == NEEDS ? mayHaveRoom.nextSetBit(slot + 1) : mayHaveRoom.previousSetBit(slot - 1);
        }
        return WaveSlots.NONE;
    }

    /** Puts each node into the slot that it keeps, and those that keep none where their neighbours are. */
    void placeAll(int[] kept) {
        int[] deadlines =
                ForcedMoves.deadlines(dag, node -> kept[node] == WaveSlots.NONE ? windows.last(node) : kept[node]);
        IntStream.range(0, kept.length)
                .filter(node -> kept[node] != WaveSlots.NONE)
                .forEach(node -> put(node, kept[node]));
        for (int node = 0; node < kept.length; node++) {
            if (kept[node] == WaveSlots.NONE) {
                SlotRange range = new SlotRange(range(node).first(), deadlines[node]);
                put(node, slotFor(node, range));
            }
        }
    }

    private int slotFor(int node, SlotRange range) {
        SlotRange preferred = preferredPart(node, range);
        int first = preferred.first();
        int last = preferred.last();
        int withNeeds = fits(node, first) ? neighboursIn(first, node, NEEDS) : 0;
        int withDependents = fits(node, last) ? neighboursIn(last, node, DEPENDENTS) : 0;
        if (withNeeds + withDependents > 0) {
            return withNeeds >= withDependents ? first : last;
        }
        EdgeDirection towardsBaseline = slots.baselineSlot(node) > range.last() ? DEPENDENTS : NEEDS;
        return WaveSlots.firstFound(
                slots.openGapIn(preferred, DEPENDENTS),
                roomFor(node, preferred, towardsBaseline),
                slots.openGapIn(range, NEEDS),
                roomFor(node, range, towardsBaseline),
                towardsBaseline == DEPENDENTS ? range.last() : range.first());
    }

    /** Spreads what would be a small new wave over the waves that have room. */
    void dissolveSmallGaps() {
        Digraph members = members();
        Map<Integer, IntList> arrivals = new HashMap<>();
        for (int gap = slots.firstOpenGap(); gap < slots.count(); gap += 2) {
            Map<Integer, List<Integer>> byClass = IntStream.concat(
                            members.targets(gap),
                            arrivals.getOrDefault(gap, IntList.of()).intStream())
                    .sorted()
                    .boxed()
                    .collect(Collectors.groupingBy(
                            node -> problem.ranks().classOfStage(dag.stage(node)), TreeMap::new, Collectors.toList()));
            for (List<Integer> nodes : byClass.values()) {
                if (nodes.stream().mapToInt(dag::size).sum() < problem.options().minSize() && dissolve(nodes, gap)) {
                    for (int node : nodes) {
                        arrivals.computeIfAbsent(slotOf[node], unused -> new IntArrayList())
                                .add(node);
                    }
                }
            }
        }
    }

    /** Moves all of the nodes out of their gap, or none: a few that stayed would make a still smaller wave. */
    private boolean dissolve(List<Integer> nodes, int gap) {
        for (int node : nodes) {
            moveToRoom(node, new SlotRange(0, gap - 1), NEEDS);
        }
        for (int at = nodes.size() - 1; at >= 0; at--) {
            if (slotOf[nodes.get(at)] == gap) {
                moveToRoom(nodes.get(at), new SlotRange(gap + 1, slots.count()), DEPENDENTS);
            }
        }
        boolean dissolved = nodes.stream().noneMatch(node -> slotOf[node] == gap);
        if (!dissolved) {
            nodes.forEach(node -> put(node, gap));
        }
        return dissolved;
    }

    private void moveToRoom(int node, SlotRange half, EdgeDirection towards) {
        SlotRange range = preferredPart(node, range(node)).intersect(half);
        int slot = roomFor(node, range, towards);
        if (slot != WaveSlots.NONE) {
            put(node, slot);
        }
    }

    /** An empty wave would change the numbers after it. Returns the first one for which no node can be spared. */
    OptionalInt fillWavesBeforePins() {
        for (int wave = 0; wave < slots.fixedWaves(); wave++) {
            int slot = WaveSlots.ofWave(wave);
            if (loads.nodeCount(slot) == 0) {
                Optional<Integer> spared = IntStream.range(0, dag.nodeCount())
                        .filter(node -> slotOf[node] >= slots.firstOpenGap() || loads.nodeCount(slotOf[node]) > 1)
                        .filter(node -> range(node).contains(slot))
                        .boxed()
                        .min(Comparator.comparingInt(node -> Math.abs(slotOf[node] - slot)));
                if (spared.isEmpty()) {
                    return OptionalInt.of(wave);
                }
                put(spared.get(), slot);
            }
        }
        return OptionalInt.empty();
    }

    private void updateRoom(int slot) {
        int maxSize = problem.options().maxSize();
        mayHaveRoom.set(slot, WaveSlots.isGap(slot) ? loads.nodeCount(slot) > 0 : loads.objectCount(slot) < maxSize);
    }

    private @Nullable SlotRange[] preferredRanges(Condensation condensation) {
        int[] classes = WaveSlots.majorityClasses(condensation, slots::baselineSlot, slots.count(), problem.ranks());
        Map<Integer, SlotRange> ofClass = new HashMap<>();
        for (int slot = 0; slot < classes.length; slot++) {
            ofClass.merge(
                    classes[slot],
                    new SlotRange(slot - 1, slot + 1),
                    (earlier, later) -> new SlotRange(earlier.first(), later.last()));
        }
        return IntStream.range(0, problem.stages().size())
                .mapToObj(stage -> ofClass.get(problem.ranks().classOfStage(stage)))
                .toArray(SlotRange[]::new);
    }
}
