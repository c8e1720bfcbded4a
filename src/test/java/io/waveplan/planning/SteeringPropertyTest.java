package io.waveplan.planning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.waveplan.estate.EstateBuilder;
import io.waveplan.estate.Name;
import io.waveplan.estate.Need;
import io.waveplan.estate.ObjectType;
import io.waveplan.estate.Phase;
import io.waveplan.estate.Relations;
import io.waveplan.estate.Unit;
import io.waveplan.estate.Volume;
import io.waveplan.planning.options.GivenOptions;
import io.waveplan.planning.options.Ordering;
import io.waveplan.planning.options.Pin;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.options.UseCase;
import io.waveplan.planning.plan.Baseline;
import io.waveplan.planning.plan.Plan;
import io.waveplan.planning.steering.SteeringException;
import io.waveplan.report.compare.EarlierPlan;
import io.waveplan.report.compare.PlanDiff;
import io.waveplan.report.sections.PlanChanges;
import io.waveplan.testing.Plans;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the rules under seeded random options and edits, with plain search over ids as the oracle. */
class SteeringPropertyTest {
    private static final int SEEDS = Integer.getInteger("seeds", 400);

    private Random random;
    private RandomEstate estate;
    private PlanOptions options;

    static IntStream seeds() {
        // In these few, an object can return to its wave only once a new wave has joined an old one.
        return IntStream.concat(IntStream.range(0, SEEDS), IntStream.of(1653, 1655, 2440, 3263, 4111, 5329));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aPlanIsStableUnderEdits(int seed) {
        start(seed);
        Plan plan = Planner.plan(estate.build(), options);
        for (int week = 0; week < 4; week++) {
            assertRules(plan);
            Baseline baseline = baselineOf(plan, week);
            assertThat(baselineOf(Planner.repair(estate.build(), options, baseline), -1))
                    .isEqualTo(baseline);

            IntStream.range(0, 1 + random.nextInt(12)).forEach(edit -> estate.edit());
            options = random.nextInt(4) == 0 ? randomOptions() : options;
            plan = Planner.repair(estate.build(), options, baseline);
            if (options.minSize() <= baseline.options().minSize()) {
                assertEveryMoveIsForced(baseline, plan);
            }
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anyTableOfWavesIsRepaired(int seed) {
        start(seed);
        int waveCount = 1 + random.nextInt(8);
        Map<Integer, List<String>> table = estate.units.keySet().stream()
                .filter(id -> random.nextInt(10) > 0)
                .collect(Collectors.groupingBy(id -> random.nextInt(waveCount), TreeMap::new, Collectors.toList()));
        Baseline baseline = new Baseline(
                table.entrySet().stream()
                        .map(wave -> new Baseline.BaselineWave("k" + wave.getKey(), wave.getValue()))
                        .toList(),
                null);

        Plan plan = Planner.repair(estate.build(), options, baseline);

        assertRules(plan);
        assertEveryMoveIsForced(baseline, plan);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void pinsHoldOrAreRefusedWithAChainOfNeeds(int seed) {
        start(seed);
        int waveCount = Planner.plan(estate.build(), options).waves().size();
        List<Pin> pins = Stream.generate(estate::anyId)
                .limit(1 + random.nextInt(3))
                .distinct()
                .map(id -> new Pin(id, 1 + random.nextInt(waveCount)))
                .toList();
        options = options.withPins(pins);
        try {
            Plan plan = Planner.plan(estate.build(), options);
            assertRules(plan);
            Baseline baseline = baselineOf(plan, 0);
            assertThat(baselineOf(Planner.repair(estate.build(), options, baseline), -1))
                    .isEqualTo(baseline);
            IntStream.range(0, 6).forEach(edit -> estate.edit());
            assertRules(Planner.repair(estate.build(), options, baseline));
        } catch (SteeringException e) {
            assertThat(e.code()).isEqualTo("contradiction");
            assertThat(e.chain()).isNotEmpty();
            for (int at = 1; at < e.chain().size() && options.useCases().isEmpty(); at++) {
                assertThat(estate.needsOf(e.chain().get(at - 1)))
                        .contains(e.chain().get(at));
            }
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void pinningObjectsWhereTheyAreChangesNothing(int seed) {
        start(seed);
        Plan plan = Planner.plan(estate.build(), options);
        Baseline baseline = baselineOf(plan, 0);
        List<Pin> pins = random.ints(8, 0, plan.graph().size())
                .mapToObj(object -> new Pin(plan.graph().unit(object).id(), plan.waveOf(object) + 1))
                .toList();

        Plan pinned = Planner.repair(estate.build(), options.withPins(pins), baseline);

        assertThat(baselineOf(pinned, -1).waves()).isEqualTo(baseline.waves());
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aSinglePinIsRefusedOnlyIfItsNeedsCannotFit(int seed) {
        start(seed);
        estate.units.values().removeIf(Unit::helper);
        options = Plans.options(options.minSize(), options.maxSize(), List.of(), options.ordering());
        Plan free = Planner.plan(estate.build(), options);
        String id = estate.anyId();
        int wave = 1 + random.nextInt(Math.min(free.waves().size(), 3));
        boolean simple = free.graph().components().cycles().findAny().isEmpty()
                && estate.units.keySet().stream()
                                .filter(other -> !estate.reach(List.of(other)).contains(id))
                                .count()
                        >= (long) wave * options.maxSize();
        options = options.withPins(List.of(new Pin(id, wave)));

        if (estate.reach(List.of(id)).size() > wave * options.maxSize() && simple) {
            assertThatThrownBy(() -> Planner.plan(estate.build(), options)).isInstanceOf(SteeringException.class);
        } else if (simple) {
            assertRules(Planner.plan(estate.build(), options));
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aRepairOfTheOrderMovesTheFewest(int seed) {
        random = new Random(seed * 31L);
        int size = 9;
        EstateBuilder builder = new EstateBuilder();
        boolean[][] reaches = new boolean[size][size];
        for (int object = 0; object < size; object++) {
            int[] needed = IntStream.range(0, object)
                    .filter(other -> random.nextInt(4) == 0)
                    .toArray();
            for (int other : needed) {
                for (int below = 0; below <= other; below++) {
                    reaches[object][below] |= below == other || reaches[other][below];
                }
            }
            builder.add(
                    Unit.of("o" + object, Name.of("o" + object), ObjectType.OTHER),
                    Arrays.stream(needed)
                            .mapToObj(other -> new Need("o" + other, Relations.NONE))
                            .toList(),
                    "");
        }
        int[] waves = random.ints(size, 0, 4).toArray();
        Baseline baseline = new Baseline(
                IntStream.range(0, 4)
                        .mapToObj(wave -> new Baseline.BaselineWave(
                                "k" + wave,
                                IntStream.range(0, size)
                                        .filter(object -> waves[object] == wave)
                                        .mapToObj(object -> "o" + object)
                                        .toList()))
                        .toList(),
                null);
        int mostStaying = IntStream.range(0, 1 << size)
                .filter(set -> IntStream.range(0, size * size)
                        .noneMatch(pair -> (set >> (pair / size) & set >> (pair % size) & 1) == 1
                                && reaches[pair / size][pair % size]
                                && waves[pair / size] < waves[pair % size]))
                .map(Integer::bitCount)
                .max()
                .orElseThrow();

        Plan plan = Planner.repair(builder.build(), PlanOptions.DEFAULT.with(Ordering.NONE), baseline);

        assertThat(changes(baseline, plan).moved()).hasSize(size - mostStaying);
    }

    private void start(int seed) {
        random = new Random(seed * 104_729L);
        estate = new RandomEstate(random);
        options = randomOptions();
    }

    private PlanOptions randomOptions() {
        int maxSize = 1 + random.nextInt(20);
        List<UseCase> useCases = IntStream.range(0, Math.max(0, random.nextInt(5) - 2))
                .mapToObj(number -> new UseCase("u" + number, List.of("o" + random.nextInt(10) + "?")))
                .toList();
        return GivenOptions.NONE
                .with("minSize", 1 + random.nextInt(maxSize))
                .with("maxSize", maxSize)
                .with("prioritize", random.nextInt(4) == 0 ? List.of("o?" + random.nextInt(10)) : List.of())
                .with("ordering", Ordering.values()[random.nextInt(4)])
                .with("useCases", useCases)
                .with("maxBytes", random.nextInt(4) == 0 ? Long.valueOf(200) : null)
                .with("maxEffortHours", random.nextInt(4) == 0 ? Double.valueOf(9.5) : null)
                .with("splitCycles", random.nextBoolean())
                .over(PlanOptions.DEFAULT);
    }

    private void assertRules(Plan plan) {
        List<List<String>> waves = baselineOf(plan, 0).waves().stream()
                .map(Baseline.BaselineWave::ids)
                .toList();
        List<String> order = waves.stream().flatMap(List::stream).toList();
        assertThat(order).containsExactlyInAnyOrderElementsOf(estate.units.keySet());
        Map<String, Set<String>> reach =
                order.stream().collect(Collectors.toMap(id -> id, id -> estate.reach(List.of(id))));
        for (List<String> wave : waves) {
            for (String id : wave) {
                List<String> cycle = reach.get(id).stream()
                        .filter(other -> reach.get(other).contains(id))
                        .toList();
                boolean split = options.splitCycles() && cycle.size() > 1 && !fits(cycle);
                assertThat(split || wave.containsAll(cycle))
                        .as("the cycle of %s is whole", id)
                        .isTrue();
                assertThat(fits(wave) || (!split && cycle.size() == wave.size()) || wave.size() == 1)
                        .as("%s fits", wave)
                        .isTrue();
                assertThat(estate.needsOf(id).filter(needed -> !cycle.contains(needed)))
                        .allMatch(needed -> order.indexOf(needed) < order.indexOf(id));
            }
        }
        for (Pin pin : plan.options().pins()) {
            assertThat(!order.contains(pin.object())
                            || waves.get(pin.wave() - 1).contains(pin.object()))
                    .isTrue();
        }
        assertPriorityGroups(waves, order);
    }

    private void assertPriorityGroups(List<List<String>> waves, List<String> order) {
        Set<String> taken = new HashSet<>(estate.reach(withHelpers(matching(options.prioritize()))));
        assertThat(order.subList(0, taken.size())).containsExactlyInAnyOrderElementsOf(taken);
        for (UseCase useCase : options.useCases()) {
            Set<String> own = useCaseOf(
                    taken.isEmpty() ? withHelpers(matching(useCase.patterns())) : matching(useCase.patterns()));
            own.removeAll(taken);
            assertThat(order.subList(taken.size(), taken.size() + own.size())).containsExactlyInAnyOrderElementsOf(own);
            assertThat(waves).allMatch(wave -> own.containsAll(wave) || Collections.disjoint(own, wave));
            taken.addAll(own);
        }
    }

    private Set<String> useCaseOf(Set<String> matches) {
        Set<String> members = estate.reach(matches);
        Set<String> more = new HashSet<>(members);
        for (String reader : members) {
            boolean readsRows = estate.units.get(reader).type().phase() != Phase.TABLE;
            estate.needs.get(reader).forEach((table, verb) -> {
                List<String> writers = estate.units.keySet().stream()
                        .filter(id -> !id.equals(table)
                                && "INSERT".equals(estate.needs.get(id).get(table)))
                        .toList();
                if (readsRows
                        && verb.equals("SELECT")
                        && estate.units.containsKey(table)
                        && estate.units.get(table).type().isTable()
                        && writers.size() < 10) {
                    more.addAll(writers);
                }
            });
        }
        return more.equals(members) ? members : useCaseOf(more);
    }

    private Set<String> matching(List<String> patterns) {
        return estate.units.keySet().stream()
                .filter(id -> patterns.stream().anyMatch(pattern -> id.matches(pattern.replace('?', '.'))))
                .collect(Collectors.toSet());
    }

    private Set<String> withHelpers(Set<String> matches) {
        return estate.units.values().stream()
                .filter(unit -> matches.contains(unit.id()) || (unit.helper() && !matches.isEmpty()))
                .map(Unit::id)
                .collect(Collectors.toSet());
    }

    private boolean fits(List<String> ids) {
        List<Volume> volumes = ids.stream()
                .map(id -> estate.units.get(id).volume().or(new Volume(0L, 0L, 0d)))
                .toList();
        PlanOptions steering = options;
        return ids.size() <= options.maxSize()
                && (steering.maxBytes() == null
                        || volumes.stream().mapToLong(Volume::bytes).sum() <= steering.maxBytes())
                && (steering.maxEffortHours() == null
                        || volumes.stream().mapToDouble(Volume::effortHours).sum() <= steering.maxEffortHours() + 1e-9);
    }

    private void assertEveryMoveIsForced(Baseline baseline, Plan plan) {
        Set<String> keys = plan.waves().stream().map(Plan.PlannedWave::key).collect(Collectors.toSet());
        assertThat(changes(baseline, plan).moved())
                .filteredOn(move ->
                        keys.contains(baseline.waves().get(move.fromWave() - 1).key()))
                .noneMatch(move -> move.reason().equals("regrouped"));
    }

    static PlanChanges changes(Baseline baseline, Plan plan) {
        Plan keyed = Planner.restore(
                        plan.graph().estate(),
                        plan.options(),
                        baselineOf(plan, 99).waves())
                .orElseThrow();
        IntList numbers =
                IntArrayList.toList(IntStream.rangeClosed(1, baseline.waves().size()));
        return PlanDiff.between(new EarlierPlan("earlier", baseline.waves(), numbers, null, ids -> List.of()), keyed);
    }

    static Baseline baselineOf(Plan plan, int week) {
        return new Baseline(
                IntStream.range(0, plan.waves().size())
                        .mapToObj(wave -> new Baseline.BaselineWave(
                                StringUtils.defaultIfEmpty(
                                        plan.waves().get(wave).key(), week + "/" + wave),
                                plan.waves()
                                        .get(wave)
                                        .objects()
                                        .intStream()
                                        .mapToObj(object ->
                                                plan.graph().unit(object).id())
                                        .toList()))
                        .toList(),
                plan.options());
    }
}
