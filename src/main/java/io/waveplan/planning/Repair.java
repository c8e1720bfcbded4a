package io.waveplan.planning;

import io.waveplan.graph.Digraph;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Makes right waves out of any others, and moves an object only where a rule forces it. It serves a re-plan, the check
 * of a plan made elsewhere, and the pins of a fresh plan.
 *
 * <ol>
 *   <li>A block leaves its wave if its band or a pin doesn't allow it there ({@link Windows}), or for the sake of the
 *       order ({@link Leavers}).
 *   <li>Those and the new ones join a neighbour's wave if it has room, and else a gap between waves ({@link Slots}).
 *   <li>Waves above a limit shed members ({@link Overflow}).
 *   <li>What would be a small new wave is spread over waves with room, and each block that can go home does ({@link Homecoming}).
 *   <li>The {@link Partitioner} makes waves of the gaps ({@link Assembly}).
 * </ol>
 */
final class Repair {
    private final Brief brief;
    private final Placement placement;
    private final Dag dag;
    private final Slots slots;

    /** What may become of the waves themselves. */
    enum Mode {
        /** Waves are added and dropped where objects need that. */
        HOLD_STILL,
        /** Small waves are also joined with their neighbours, although that moves their objects. */
        JOIN_SMALL,
        /** Up to the last pin, no wave is added or dropped. */
        FIXED_NUMBERS
    }

    private Repair(Brief brief, Placement placement) {
        this.brief = brief;
        this.placement = placement;
        this.dag = placement.dag();
        this.slots = placement.slots();
    }

    /**
     * Repairs the waves.
     *
     * @param bands the bands to hold
     * @throws SteeringException if the pins can't hold
     */
    static Plan of(Brief brief, Places earlier, Bands bands, Pins pins, Mode mode) {
        PinConflicts conflicts = new PinConflicts(brief);
        int waveCount = earlier.keys().size();
        IntSet pinned = new IntOpenHashSet(pins.waveOf().values());
        IntStream.range(waveCount, pins.waveCount())
                .filter(wave -> !pinned.contains(wave))
                .findFirst()
                .ifPresent(wave -> {
                    throw conflicts.emptyWave(wave, waveCount);
                });
        Blocks blocks = Blocks.of(brief, earlier);

        Homes homes = Homes.of(blocks, earlier, bands, pins.waveCount(), mode == Mode.FIXED_NUMBERS);
        Windows windows = new Windows(blocks, bands, homes, pins, conflicts);
        int[] kept = homes.slotOf().clone();
        Arrays.setAll(kept, block -> windows.allows(block, kept[block]) ? kept[block] : Slots.NONE);
        Leavers leavers = Leavers.of(blocks.dag(), kept, costsOfLeaving(blocks, homes));
        leavers.blocks().stream().forEach(block -> kept[block] = Slots.NONE);

        Placement placement = new Placement(brief, blocks, homes, windows);
        Repair repair = new Repair(brief, placement);
        repair.place(kept);
        Overflow.drain(placement, blocks.weights());
        repair.dissolveSmallGaps();
        Homecoming.run(placement, bands);
        repair.fillWavesBeforePins().ifPresent(wave -> {
            throw conflicts.emptyWave(wave, waveCount);
        });
        Assembly assembly = new Assembly(brief, blocks, earlier);
        List<Plan.Wave> waves;
        // A new wave that joins an old one can open the way home. Under fixed numbers, a return could empty a wave.
        do {
            waves = assembly.waves(placement, mode == Mode.JOIN_SMALL);
        } while (mode != Mode.FIXED_NUMBERS && Homecoming.run(placement, bands));
        return new Plan(brief, waves, leavers.fewest() ? Plan.Origin.REPAIRED : Plan.Origin.ROUGHLY_REPAIRED);
    }

    /** Of equally many objects, those of a wave that has to shed some anyway are the cheaper. */
    private static double[] costsOfLeaving(Blocks blocks, Homes homes) {
        int[] home = homes.slotOf();
        Weights.Loads loads = blocks.weights().emptyLoads(homes.slots().count());
        IntStream.range(0, home.length)
                .filter(block -> home[block] != Slots.NONE)
                .forEach(block -> loads.add(home[block], block));
        return IntStream.range(0, home.length)
                .mapToDouble(block -> homes.worth()[block] * (home.length + 1d)
                        - (home[block] != Slots.NONE && loads.isOver(home[block]) ? 1 : 0))
                .toArray();
    }

    private void place(int[] kept) {
        int[] due = Leavers.dueSlots(
                dag, block -> kept[block] == Slots.NONE ? placement.windows().last(block) : kept[block]);
        IntStream.range(0, kept.length)
                .filter(block -> kept[block] != Slots.NONE)
                .forEach(block -> placement.put(block, kept[block]));
        for (int block = 0; block < kept.length; block++) {
            if (kept[block] == Slots.NONE) {
                placement.put(
                        block,
                        slotFor(
                                block,
                                new Placement.Range(placement.range(block).first(), due[block])));
            }
        }
    }

    private int slotFor(int block, Placement.Range range) {
        Placement.Range usual = placement.usualPart(block, range);
        int withNeeds =
                placement.fits(block, usual.first()) ? placement.neighboursIn(usual.first(), block, Side.NEEDS) : 0;
        int withUsers =
                placement.fits(block, usual.last()) ? placement.neighboursIn(usual.last(), block, Side.USERS) : 0;
        if (withNeeds + withUsers > 0) {
            return withNeeds >= withUsers ? usual.first() : usual.last();
        }
        Side towardsHome = placement.homes().slotOf()[block] > range.last() ? Side.USERS : Side.NEEDS;
        int nearest = towardsHome == Side.USERS ? range.last() : range.first();
        return IntStream.of(
                        placement.gapIn(usual, Side.USERS),
                        placement.roomFor(block, usual, towardsHome),
                        placement.gapIn(range, Side.NEEDS),
                        placement.roomFor(block, range, towardsHome),
                        nearest)
                .filter(slot -> slot != Slots.NONE)
                .findFirst()
                .orElseThrow();
    }

    private void dissolveSmallGaps() {
        Digraph members = placement.members();
        Map<Integer, IntList> arrivals = new HashMap<>();
        for (int gap = slots.firstOpenGap(); gap < slots.count(); gap += 2) {
            int slot = gap;
            IntStream.concat(
                            members.targets(gap),
                            arrivals.getOrDefault(gap, IntList.of()).intStream())
                    .sorted()
                    .boxed()
                    .collect(Collectors.groupingBy(
                            block -> brief.bands().segmentOfStage(dag.stage(block)), TreeMap::new, Collectors.toList()))
                    .values()
                    .stream()
                    .filter(blocks -> blocks.stream().mapToInt(dag::size).sum()
                            < brief.options().minSize())
                    .filter(blocks -> dissolve(blocks, slot))
                    .flatMap(List::stream)
                    .forEach(block -> arrivals.computeIfAbsent(placement.slotOf(block), first -> new IntArrayList())
                            .add((int) block));
        }
    }

    /** Moves all of the blocks out of their gap, or none: a few that stayed would make a still smaller wave. */
    private boolean dissolve(List<Integer> blocks, int gap) {
        for (int block : blocks) {
            moveToRoom(block, new Placement.Range(0, gap - 1), Side.NEEDS);
        }
        for (int at = blocks.size() - 1; at >= 0; at--) {
            if (placement.slotOf(blocks.get(at)) == gap) {
                moveToRoom(blocks.get(at), new Placement.Range(gap + 1, slots.count()), Side.USERS);
            }
        }
        boolean dissolved = blocks.stream().noneMatch(block -> placement.slotOf(block) == gap);
        if (!dissolved) {
            blocks.forEach(block -> placement.put(block, gap));
        }
        return dissolved;
    }

    private void moveToRoom(int block, Placement.Range half, Side towards) {
        int slot = placement.roomFor(
                block, placement.usualPart(block, placement.range(block)).within(half), towards);
        if (slot != Slots.NONE) {
            placement.put(block, slot);
        }
    }

    /** An empty wave would change the numbers after it. Returns the first one for which no block can be spared. */
    private OptionalInt fillWavesBeforePins() {
        for (int wave = 0; wave < slots.pinnedWaves(); wave++) {
            int slot = Slots.ofWave(wave);
            if (placement.loads().nodeCount(slot) == 0) {
                Optional<Integer> spared = IntStream.range(0, dag.nodeCount())
                        .filter(block -> placement.slotOf(block) >= slots.firstOpenGap()
                                || placement.loads().nodeCount(placement.slotOf(block)) > 1)
                        .filter(block -> placement.range(block).holds(slot))
                        .boxed()
                        .min(Comparator.comparingInt(block -> Math.abs(placement.slotOf(block) - slot)));
                if (spared.isEmpty()) {
                    return OptionalInt.of(wave);
                }
                placement.put(spared.get(), slot);
            }
        }
        return OptionalInt.empty();
    }
}
