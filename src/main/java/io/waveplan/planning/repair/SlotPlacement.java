package io.waveplan.planning.repair;

import static io.waveplan.graph.EdgeDirection.DEPENDENTS;
import static io.waveplan.graph.EdgeDirection.NEEDS;
import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.waveplan.graph.Digraph;
import io.waveplan.graph.EdgeDirection;
import io.waveplan.graph.FlatArrays;
import io.waveplan.planning.partition.Condensation;
import io.waveplan.planning.partition.WeightedDag;
import io.waveplan.planning.problem.NodeWeights;
import io.waveplan.planning.problem.PlanningProblem;
import io.waveplan.planning.problem.PrecedenceRanks;
import io.waveplan.planning.repair.WaveSlots.SlotRange;
import io.waveplan.planning.steering.SteeringException;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntComparator;
import it.unimi.dsi.fastutil.ints.IntComparators;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntPriorityQueue;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.PriorityQueue;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Which slot each node is in while a repair goes on, and the steps that move nodes among the slots. */
final class SlotPlacement {
    /** Bounds the search for room, which would else cost each node a look at every wave. */
    private static final int MAX_PROBES = 64;

    private final PlanningProblem problem;
    private final WeightedDag dag;
    private final WaveSlots slots;
    private final SlotWindows windows;
    private final int[] slotOf;
    private final NodeWeights weights;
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
        weights = condensation.weights();
        loads = weights.emptyLoads(slots.count());
        preferredRanges = preferredRanges(condensation);
        IntStream.range(0, slots.waveCount()).map(WaveSlots::ofWave).forEach(mayHaveRoom::set);
    }

    int slotOf(int node) {
        return slotOf[node];
    }

    /** A graph from each slot to the nodes that are in it at present. */
    Digraph members() {
        return Digraph.grouping(slotOf, slots.count());
    }

    private void put(int node, int slot) {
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
    private SlotRange range(int node) {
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
    private SlotRange preferredPart(int node, SlotRange range) {
        SlotRange preferred = slots.trim(range.intersect(requireNonNullElse(preferredRanges[dag.stage(node)], range)));
        return preferred.isEmpty() ? range : preferred;
    }

    private boolean fits(int node, int slot) {
        return WaveSlots.isGap(slot) ? !slots.isClosed(slot) : !absorbed.get(slot) && loads.hasRoom(slot, node);
    }

    private int neighboursIn(int slot, int node, EdgeDirection direction) {
        return (int) dag.neighbours(node, direction)
                .filter(other -> slotOf[other] == slot)
                .count();
    }

    /** Another slot that is in use and has room, as far in the given direction as there is one; else {@link WaveSlots#NONE}. */
    private int roomFor(int node, SlotRange range, EdgeDirection towards) {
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

    /**
     * Brings every wave back within its limits. A wave sheds nodes at both ends, as only a node with no dependent in it
     * can go later, and only one with no need in it earlier. Nodes that have moved already go first, as they cost
     * nothing more.
     *
     * <pre>
     * before: [a b c d] [e f g]        maxSize is 3, and nothing in its wave needs d
     * after:  [a b c] [d] [e f g]
     * </pre>
     */
    final class WaveRebalancer {
        private static final double COST_OF_MOVING_AGAIN = 1e-3;
        private static final Comparator<Eviction> BEST_FIRST = Comparator.comparingDouble(Eviction::gain)
                .thenComparing(Eviction::findsRoom)
                .thenComparing(Eviction::direction)
                .thenComparingInt(eviction -> -eviction.neighboursLeft)
                .thenComparingInt(Eviction::node)
                .reversed();

        /** Each node's last slot, such that what is due in a wave fits it. */
        private final int[] deadlines = new int[dag.nodeCount()];

        /** For each direction and node, how many neighbours in its wave keep it from leaving that way. */
        private final int[][] blockers = new int[EdgeDirection.values().length][dag.nodeCount()];

        /** The nodes that earlier waves have shed into each slot. */
        private final Map<Integer, IntList> arrivals = new HashMap<>();

        /** A node that could leave its wave in one direction. */
        private record Eviction(
                int node, EdgeDirection direction, double gain, boolean findsRoom, int neighboursLeft) {}

        /** A node that has to be in a slot or an earlier one, and finds no room there. */
        private record MissedDeadline(int node, int slot) {}

        /** Throws {@link SteeringException} if the pins ask more of the waves than they hold. */
        void run() {
            meetDeadlines();
            Digraph members = members();
            for (int wave = 0; wave < slots.waveCount(); wave++) {
                int slot = WaveSlots.ofWave(wave);
                if (loads.isOver(slot)) {
                    shed(slot, members.targets(slot));
                }
            }
        }

        /** Before a pin no wave can be added, so what is due in a wave and doesn't fit becomes due in the one before. */
        private void meetDeadlines() {
            IntComparator bySlot = IntComparator.comparingInt(SlotPlacement.this::slotOf);
            IntComparator byFirst = IntComparator.comparingInt(windows::first);
            // Keeping nodes where they are moves least. Keeping those that can't go earlier is Jackson's rule run
            // backwards, which for single objects fails only if every way does.
            scheduleBackwards(bySlot.thenComparing(byFirst))
                    .flatMap(missed -> scheduleBackwards(byFirst.thenComparing(bySlot)))
                    .ifPresent(missed -> {
                        throw windows.overfull(missed.node, missed.slot);
                    });
            IntStream.range(0, deadlines.length)
                    .filter(node -> slotOf[node] > deadlines[node])
                    .forEach(node -> put(node, deadlines[node]));
        }

        /**
         * Sets the deadlines by filling the waves from the last pin backwards, in O(n log n). Each wave takes the
         * greatest nodes by an order in which none is greater than its dependents.
         */
        private Optional<MissedDeadline> scheduleBackwards(IntComparator order) {
            Arrays.setAll(deadlines, windows::last);
            Digraph dueAt = Digraph.grouping(deadlines, slots.count());
            NodeWeights.WaveLoads due = weights.emptyLoads(slots.count());
            IntPriorityQueue waiting = new IntHeapPriorityQueue(
                    order.thenComparing(IntComparators.NATURAL_COMPARATOR).reversed());
            for (int wave = slots.fixedWaves() - 1; wave >= 0; wave--) {
                int slot = WaveSlots.ofWave(wave);
                dueAt.targets(slot).forEach(waiting::enqueue);
                while (!waiting.isEmpty()
                        && due.hasRoom(slot, waiting.firstInt())
                        && windows.first(waiting.firstInt()) <= slot) {
                    due.add(slot, waiting.firstInt());
                    deadlines[waiting.dequeueInt()] = slot;
                }
                if (!waiting.isEmpty() && (wave == 0 || windows.first(waiting.firstInt()) >= slot)) {
                    return Optional.of(new MissedDeadline(waiting.firstInt(), slot));
                }
            }
            return Optional.empty();
        }

        private void shed(int slot, IntStream members) {
            PriorityQueue<Eviction> evictions = new PriorityQueue<>(BEST_FIRST);
            IntStream.concat(members, arrivals.getOrDefault(slot, IntList.of()).intStream())
                    .forEach(node -> {
                        for (EdgeDirection direction : EdgeDirection.values()) {
                            blockers[direction.ordinal()][node] = neighboursIn(slot, node, direction);
                            offer(node, direction, evictions);
                        }
                    });
            while (loads.isOver(slot)) {
                if (evictions.isEmpty()) {
                    throw windows.overfull(members().targets(slot).findFirst().orElseThrow(), slot);
                }
                Eviction eviction = evictions.remove();
                if (slotOf[eviction.node] == slot) {
                    int target = destination(eviction.node, eviction.direction);
                    put(eviction.node, target);
                    arrivals.computeIfAbsent(target, unused -> new IntArrayList())
                            .add(eviction.node);
                    dag.neighbours(eviction.node, eviction.direction.opposite())
                            .filter(freed -> slotOf[freed] == slot)
                            .forEach(freed -> {
                                blockers[eviction.direction.ordinal()][freed]--;
                                offer(freed, eviction.direction, evictions);
                            });
                }
            }
        }

        private void offer(int node, EdgeDirection direction, PriorityQueue<Eviction> evictions) {
            if (blockers[direction.ordinal()][node] > 0) {
                return;
            }
            int slot = slotOf[node];
            SlotRange range = beyond(node, direction);
            boolean findsRoom = !range.isEmpty()
                    && roomFor(node, preferredPart(node, range), direction.opposite()) != WaveSlots.NONE;
            // An earlier wave has been rebalanced already, so it takes nothing by force.
            if (direction == DEPENDENTS ? !range.isEmpty() : slots.openGapIn(range, direction) != WaveSlots.NONE) {
                double cost = slots.baselineSlot(node) == slot ? slots.moveCost(node) : COST_OF_MOVING_AGAIN;
                double gain = loads.excessRemoved(slot, node) / cost;
                int neighboursLeft = neighboursIn(slot, node, direction.opposite());
                evictions.add(new Eviction(node, direction, gain, findsRoom, neighboursLeft));
            }
        }

        /** The gap beside the wave, which is dissolved later if it stays small. Where that is closed, the next best. */
        private int destination(int node, EdgeDirection direction) {
            SlotRange range = beyond(node, direction);
            int beside = slotOf[node] + (direction == DEPENDENTS ? 1 : -1);
            return WaveSlots.firstFound(
                    slots.isClosed(beside) ? WaveSlots.NONE : beside,
                    roomFor(node, preferredPart(node, range), NEEDS),
                    slots.openGapIn(range, NEEDS),
                    roomFor(node, range, NEEDS),
                    range.last());
        }

        private SlotRange beyond(int node, EdgeDirection direction) {
            SlotRange range = range(node);
            int slot = slotOf[node];
            return direction == DEPENDENTS
                    ? new SlotRange(slot + 1, Math.min(range.last(), deadlines[node]))
                    : new SlotRange(range.first(), slot - 1);
        }
    }

    /**
     * Returns each node that has left its wave, where the others allow it. So no move remains that nothing forces. A
     * rank is held to where its nodes really are, which may be less than the window that was set aside for it.
     *
     * <pre>
     * baseline: [a b c] [d]
     * before:   [a] [d b c]      b left to make room, and then c had to leave too
     * after:    [a b] [d c]
     * </pre>
     */
    final class UndoNeedlessMoves {
        private final PrecedenceRanks ranks;
        private final int[] firstSlotOfRank;
        private final int[] lastSlotOfRank;

        UndoNeedlessMoves(PrecedenceRanks ranks) {
            this.ranks = ranks;
            firstSlotOfRank = new int[ranks.count()];
            lastSlotOfRank = new int[ranks.count()];
        }

        /** Says whether any node has returned. */
        @CanIgnoreReturnValue
        boolean run() {
            int[] moved = IntStream.range(0, dag.nodeCount())
                    .filter(node -> slots.isInBaseline(node)
                            && slots.baselineSlot(node) != slotOf[node]
                            && !windows.isPinned(node))
                    .toArray();
            boolean any = false;
            while (moved.length > 0 && sweep(moved)) {
                any = true;
            }
            return any;
        }

        /** Goes forwards and then backwards, as each return can make way for another on either side. */
        private boolean sweep(int[] moved) {
            Arrays.fill(firstSlotOfRank, Integer.MAX_VALUE);
            Arrays.fill(lastSlotOfRank, 0);
            IntStream.range(0, dag.nodeCount()).forEach(this::widenRank);
            boolean returned = false;
            for (int at = 0; at < 2 * moved.length; at++) {
                returned |= tryReturn(moved[Math.min(at, 2 * moved.length - 1 - at)]);
            }
            return returned;
        }

        private boolean tryReturn(int node) {
            int slot = slots.baselineSlot(node);
            boolean possible = slotOf[node] != slot
                    && fits(node, slot)
                    && keepsRanks(dag.stage(node), slot)
                    && dag.neighbours(node, NEEDS).allMatch(needed -> slotOf[needed] <= slot)
                    && dag.neighbours(node, DEPENDENTS).allMatch(dependent -> slotOf[dependent] >= slot);
            if (possible) {
                put(node, slot);
                widenRank(node);
            }
            return possible;
        }

        /** This is cheap, as a compatibility class has few ranks. */
        private boolean keepsRanks(int stage, int slot) {
            int ownClass = ranks.classOfStage(stage);
            boolean inOrder = slots.classOfWave(WaveSlots.waveAt(slot)) == ownClass;
            for (int rank = ranks.firstRank(stage) - 1; rank >= 0 && ranks.classOfRank(rank) == ownClass; rank--) {
                inOrder &= lastSlotOfRank[rank] <= slot;
            }
            for (int rank = ranks.lastRank(stage) + 1;
                    rank < ranks.count() && ranks.classOfRank(rank) == ownClass;
                    rank++) {
                inOrder &= firstSlotOfRank[rank] >= slot;
            }
            return inOrder;
        }

        private void widenRank(int node) {
            int first = ranks.firstRank(dag.stage(node));
            int last = ranks.lastRank(dag.stage(node));
            firstSlotOfRank[first] = Math.min(firstSlotOfRank[first], slotOf[node]);
            lastSlotOfRank[last] = Math.max(lastSlotOfRank[last], slotOf[node]);
        }
    }
}
