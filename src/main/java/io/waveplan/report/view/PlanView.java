package io.waveplan.report.view;

import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.plan.Plan;
import io.waveplan.planning.problem.WaveKind;
import io.waveplan.planning.steering.PatternMatches;
import io.waveplan.report.analysis.LazyList;
import io.waveplan.report.explain.Explainer;
import io.waveplan.report.json.PlanSections;
import io.waveplan.report.search.Finding;
import io.waveplan.report.search.FindingDetector;
import io.waveplan.report.search.FoundObject;
import io.waveplan.report.search.ObjectSearch;
import io.waveplan.report.sections.Blocker;
import io.waveplan.report.sections.CycleSummary;
import io.waveplan.report.sections.DualRun;
import io.waveplan.report.sections.ObjectRef;
import io.waveplan.report.sections.Partition;
import io.waveplan.report.sections.PlanMetadata;
import io.waveplan.report.sections.PlanStatistics;
import io.waveplan.report.sections.PlannedObject;
import io.waveplan.report.sections.WaveConcurrency;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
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
public final class PlanView {
    private final Explainer explainer;
    private final PlanMetadata metadata;
    private final PlanStatistics statistics;
    private final WaveConcurrency concurrency;
    private final List<CycleSummary> cycles;
    private final List<Blocker> blockers;
    private final @Nullable RepairSummary repair;
    private final FindingDetector findings;
    private final List<PlannedObject> objects;
    private final List<PlanWaveView> waves = new ArrayList<>();

    /** How many objects a pattern matches, and the first few. */
    public record PatternPreview(int count, List<ObjectRef> first) {}

    public PlanView(PlanSections sections, Explainer explainer) {
        this.explainer = explainer;
        this.metadata = sections.metadata();
        this.statistics = sections.statistics();
        this.concurrency = sections.get(WaveConcurrency.class);
        this.cycles = sections.list(CycleSummary.class);
        this.blockers = sections.list(Blocker.class);
        this.repair = RepairSummary.of(sections);
        this.findings = new FindingDetector(cycles);
        this.objects = PlannedObject.of(explainer.plan());

        int[] stepOf = new int[statistics.waves() + 1];
        for (int step = 0; step < concurrency.steps().size(); step++) {
            for (int wave : concurrency.steps().get(step)) {
                stepOf[wave] = step + 1;
            }
        }
        Set<Integer> critical = Set.copyOf(concurrency.criticalPath());
        List<Integer> splitTables = new ArrayList<>();
        sections.forEach(DualRun.class, Integer.class, splitTables::add);
        sections.forEach(Partition.class, partition -> {
            int number = partition.partitionNumber();
            int start = number == 1
                    ? 0
                    : wave(number - 1).start() + wave(number - 1).size();
            waves.add(new PlanWaveView(
                    partition,
                    start,
                    stepOf[number],
                    critical.contains(number),
                    splitTables.get(number - 1),
                    tally(objects.subList(start, start + partition.size()))));
        });
    }

    public Explainer explainer() {
        return explainer;
    }

    public PlanMetadata metadata() {
        return metadata;
    }

    /** The database that most objects lie in, to tell a report from others; null if names don't say. */
    public @Nullable String subject() {
        return plan().graph().objects().stream()
                .map(unit -> unit.name().database())
                .filter(database -> !database.isEmpty())
                .collect(Collectors.groupingBy(Function.identity(), TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(null);
    }

    public PlanOptions options() {
        return plan().options();
    }

    public PlanOptions steeringInForce() {
        return plan().problem().steeringInForce();
    }

    public PlanStatistics statistics() {
        return statistics;
    }

    public WaveConcurrency concurrency() {
        return concurrency;
    }

    public List<CycleSummary> cycles() {
        return cycles;
    }

    public List<Blocker> blockers() {
        return blockers;
    }

    public @Nullable RepairSummary repair() {
        return repair;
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
        return numbersBy(waves.stream().filter(wave -> wave.kind() == WaveKind.USE_CASE), PlanWaveView::subject);
    }

    public List<PlanWaveView> waves() {
        return waves;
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
    public List<Integer> beside(PlanWaveView wave) {
        return concurrency.steps().get(wave.step() - 1).stream()
                .filter(other -> other != wave.number())
                .toList();
    }

    public int mostSideBySide() {
        return concurrency.steps().stream().mapToInt(List::size).max().orElseThrow();
    }

    /** The numbers of the waves of each kind, in the order in which the kinds first occur. */
    public Map<WaveKind, List<Integer>> wavesByKind() {
        return numbersBy(waves.stream(), PlanWaveView::kind);
    }

    /** How many objects each type has, the most first. */
    public List<Map.Entry<String, Integer>> types() {
        return statistics.byCategory().entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                .toList();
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
    public PatternPreview matches(String pattern, int shown) {
        BitSet found = PatternMatches.all(List.of(pattern), plan().graph().objects(), unit -> true)
                .get(0)
                .members();
        return new PatternPreview(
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

    private Map<Finding, Integer> tally(List<PlannedObject> members) {
        Map<Finding, Integer> counts = new EnumMap<>(Finding.class);
        members.forEach(object -> findings.of(object).forEach(finding -> counts.merge(finding, 1, Integer::sum)));
        return counts;
    }
}
