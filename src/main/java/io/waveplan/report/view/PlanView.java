package io.waveplan.report.view;

import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.plan.Plan;
import io.waveplan.planning.problem.WaveKind;
import io.waveplan.planning.steering.PatternMatches;
import io.waveplan.report.analysis.Frequencies;
import io.waveplan.report.analysis.LazyList;
import io.waveplan.report.explain.Explainer;
import io.waveplan.report.sections.Blocker;
import io.waveplan.report.sections.CycleSummary;
import io.waveplan.report.sections.DualRun;
import io.waveplan.report.sections.ObjectRef;
import io.waveplan.report.sections.Partition;
import io.waveplan.report.sections.PlanMetadata;
import io.waveplan.report.sections.PlanSections;
import io.waveplan.report.sections.PlanStatistics;
import io.waveplan.report.sections.PlannedObject;
import io.waveplan.report.sections.WaveConcurrency;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A plan, ready to be shown: its short sections, and its graph for all the rest. It is made once, in one pass over the
 * objects, and then serves many threads.
 */
public record PlanView(
        Explainer explainer,
        PlanMetadata metadata,
        PlanStatistics statistics,
        WaveConcurrency concurrency,
        List<CycleSummary> cycles,
        List<Blocker> blockers,
        @Nullable RepairSummary repair,
        FindingDetector findings,
        List<PlannedObject> objects,
        List<PlanWaveView> waves) {

    /** How many objects a pattern matches, and the first few. */
    public record MatchPreview(int count, List<ObjectRef> first) {}

    public static PlanView of(PlanSections sections, Explainer explainer) {
        PlanStatistics statistics = sections.statistics();
        WaveConcurrency concurrency = sections.get(WaveConcurrency.class);
        List<CycleSummary> cycles = sections.list(CycleSummary.class);
        FindingDetector findings = new FindingDetector(cycles);
        List<PlannedObject> objects = PlannedObject.of(explainer.plan());

        int[] stepOf = new int[statistics.waves() + 1];
        for (int step = 0; step < concurrency.steps().size(); step++) {
            for (int wave : concurrency.steps().get(step)) {
                stepOf[wave] = step + 1;
            }
        }
        Set<Integer> critical = Set.copyOf(concurrency.criticalPath());
        List<Integer> splitTables = new ArrayList<>();
        sections.forEach(DualRun.class, Integer.class, splitTables::add);
        List<PlanWaveView> waves = new ArrayList<>();
        int start = 0;
        for (Partition partition : sections.list(Partition.class)) {
            int number = partition.partitionNumber();
            Map<Finding, Integer> counts = findings.count(objects.subList(start, start + partition.size()));
            waves.add(new PlanWaveView(
                    partition, start, stepOf[number], critical.contains(number), splitTables.get(number - 1), counts));
            start += partition.size();
        }
        return new PlanView(
                explainer,
                sections.metadata(),
                statistics,
                concurrency,
                cycles,
                sections.list(Blocker.class),
                RepairSummary.of(sections),
                findings,
                objects,
                waves);
    }

    /** The database that most objects lie in, to tell a report from others; null if names don't say. */
    public @Nullable String mainDatabase() {
        Stream<String> databases = plan().graph().objects().stream()
                .map(unit -> unit.name().database())
                .filter(name -> !name.isEmpty());
        List<Map.Entry<String, Integer>> counts = Frequencies.largestFirst(Frequencies.of(databases));
        return counts.isEmpty() ? null : counts.get(0).getKey();
    }

    public PlanOptions options() {
        return plan().options();
    }

    public PlanOptions steeringInForce() {
        return plan().problem().steeringInForce();
    }

    /** The numbers of the waves that hold a cycle's objects. Only one that was split has several. */
    public List<Integer> wavesOf(CycleSummary cycle) {
        return cycle.nodes().stream()
                .map(id -> plan().waveOf(objectOf(id)) + 1)
                .distinct()
                .toList();
    }

    /** The numbers of the waves of each use case, in the order of the plan. */
    public Map<String, List<Integer>> wavesByUseCase() {
        return numbersBy(waves.stream().filter(wave -> wave.kind() == WaveKind.USE_CASE), PlanWaveView::useCaseOrKind);
    }

    public PlanWaveView wave(int number) {
        return waves.get(number - 1);
    }

    /** The numbers of the waves that wait for one. */
    public List<Integer> waitingFor(PlanWaveView wave) {
        return waves.subList(wave.number(), waves.size()).stream()
                .filter(later -> Collections.binarySearch(later.waitsFor(), wave.number()) >= 0)
                .map(PlanWaveView::number)
                .toList();
    }

    /** The numbers of the other waves of its step. */
    public List<Integer> parallelWaves(PlanWaveView wave) {
        return concurrency.steps().get(wave.step() - 1).stream()
                .filter(other -> other != wave.number())
                .toList();
    }

    public int maxParallelWaves() {
        return concurrency.steps().stream().mapToInt(List::size).max().orElseThrow();
    }

    /** The numbers of the waves of each kind, in the order in which the kinds first occur. */
    public Map<WaveKind, List<Integer>> wavesByKind() {
        return numbersBy(waves.stream(), PlanWaveView::kind);
    }

    /** How many objects each type has, the most first. */
    public List<Map.Entry<String, Integer>> types() {
        return Frequencies.largestFirst(statistics.byCategory());
    }

    public int count(Finding finding) {
        return waves.stream()
                .mapToInt(wave -> wave.findings().getOrDefault(finding, 0))
                .sum();
    }

    /** A wave's objects in deployment order, made as they are read. */
    public List<FoundObject> objectsOf(PlanWaveView wave) {
        return LazyList.of(wave.size(), at -> objectAt(wave.start() + at));
    }

    public List<FoundObject> search(ObjectSearch search) {
        Predicate<PlannedObject> filter = search.filter(statistics, findings);
        int[] found = IntStream.range(0, objects.size())
                .filter(at -> filter.test(objects.get(at)))
                .toArray();
        return LazyList.of(found.length, at -> objectAt(found[at]));
    }

    /** What a pattern would match as a priority. */
    public MatchPreview matches(String pattern, int shown) {
        BitSet found = PatternMatches.all(List.of(pattern), plan().graph().objects(), unit -> true)
                .get(0)
                .members();
        return new MatchPreview(
                found.cardinality(),
                found.stream()
                        .limit(shown)
                        .mapToObj(object -> ObjectRef.of(plan(), object))
                        .toList());
    }

    /** Null for a unit that isn't planned. */
    public @Nullable FoundObject find(String id) {
        int object = objectOf(id);
        return object < 0 ? null : objectAt(plan().position(object));
    }

    public String nameOf(String id) {
        return plan().graph().estate().unit(unitOf(id)).name().qualified();
    }

    /** The number of a unit of the estate, planned or not. */
    public int unitOf(String id) {
        return plan().problem().finder().withId(id).getInt(0);
    }

    public int objectOf(String id) {
        return plan().graph().objectOf(unitOf(id));
    }

    public Plan plan() {
        return explainer.plan();
    }

    private static <K> Map<K, List<Integer>> numbersBy(Stream<PlanWaveView> waves, Function<PlanWaveView, K> key) {
        return waves.collect(Collectors.groupingBy(
                key, LinkedHashMap::new, Collectors.mapping(PlanWaveView::number, Collectors.toList())));
    }

    private FoundObject objectAt(int position) {
        return findings.describe(position + 1, objects.get(position));
    }
}
