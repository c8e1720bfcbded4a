package io.waveplan.report.analysis;

import io.waveplan.estate.Unit;
import io.waveplan.estate.Volume;
import io.waveplan.graph.ObjectGraph;
import io.waveplan.planning.options.Ordering;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.plan.Baseline;
import io.waveplan.planning.plan.Plan;
import io.waveplan.planning.problem.WaveKind;
import io.waveplan.report.text.GroupPhrases;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts a wave into words: its name, its key, and why its size is outside the range. */
public final class WaveLabels {
    private final PlanMetrics metrics;
    private final ObjectGraph graph;
    private final PlanOptions options;
    private final Int2IntOpenHashMap objectsByGroup = new Int2IntOpenHashMap();
    private final int[] centres;
    private final List<String> keys;

    public WaveLabels(PlanMetrics metrics, List<Baseline.BaselineWave> earlier) {
        this.metrics = metrics;
        this.graph = metrics.graph();
        this.options = metrics.plan().options();
        metrics.plan()
                .waves()
                .forEach(wave ->
                        objectsByGroup.addTo(groupOf(wave), wave.objects().size()));
        centres = metrics.plan().waves().stream().mapToInt(this::centre).toArray();
        keys = WaveKeys.of(metrics.plan(), wave -> centres[wave], earlier);
    }

    /** The object that a wave is about: one that a pattern matched, else the one with the most dependencies. */
    private int centre(Plan.PlannedWave wave) {
        return wave.objects()
                .intStream()
                .reduce((best, object) -> prominence(object) > prominence(best) ? object : best)
                .orElseThrow();
    }

    public List<String> keys() {
        return keys;
    }

    public String name(int index) {
        Plan.PlannedWave wave = metrics.plan().waves().get(index);
        int centre = centres[index];
        List<Unit> members = wave.objects().intStream().mapToObj(graph::unit).toList();
        return new WaveName(wave.kind(), metrics.rank(centre), subject(index).useCase())
                .of(members, graph.unit(centre));
    }

    PlanDescription.WaveSubject subject(int index) {
        Plan plan = metrics.plan();
        boolean forUseCase = plan.waves().get(index).kind() == WaveKind.USE_CASE;
        return new PlanDescription.WaveSubject(
                graph.unit(centres[index]).id(),
                forUseCase ? plan.priorityGroups().useCaseOf(centres[index]) : null);
    }

    public @Nullable String sizeNote(Plan.PlannedWave wave, Volume volume) {
        int size = wave.objects().size();

        if (size > options.maxSize()) {
            return "These " + size + " objects are one cycle, which stays in one wave.";
        }
        return WaveVolume.excess(volume, options)
                .map(excess ->
                        "This %s has its own wave: it holds %s.".formatted(size == 1 ? "object" : "cycle", excess))
                .orElseGet(() -> size >= options.minSize() ? null : whySmall(wave));
    }

    private String whySmall(Plan.PlannedWave wave) {
        Plan plan = metrics.plan();
        int size = wave.objects().size();
        if (options.ordering() == Ordering.LEVEL) {
            return "Level ordering keeps levels apart, so minSize doesn't apply.";
        }
        if (size == graph.size()) {
            return "The estate has no more objects.";
        }

        boolean apart = options.ordering() == Ordering.CATEGORY || wave.kind() == WaveKind.USE_CASE;
        if (apart && objectsByGroup.get(groupOf(wave)) == size) {
            return "These are all the objects of %s, which shares no wave with others."
                    .formatted(GroupPhrases.group(plan.problem(), wave.objects().getInt(0)));
        }
        if (plan.origin() != Plan.PlanOrigin.FRESH) {
            return "Moving few objects of the earlier plan counts for more than minSize.";
        }
        if (!plan.problem().pins().isEmpty()) {
            return "The waves were cut without the pins, and these count for more than minSize.";
        }
        boolean weighed = options.maxBytes() != null || options.maxEffortHours() != null;
        return "No way to cut these objects into waves of %d to %d, with every cycle whole%s, has fewer small waves."
                .formatted(
                        options.minSize(), options.maxSize(), weighed ? " and within maxBytes and maxEffortHours" : "");
    }

    private int groupOf(Plan.PlannedWave wave) {
        return metrics.plan().problem().groupOf(wave.objects().getInt(0));
    }

    private long prominence(int object) {
        long degree = (long) graph.needs().degree(object) + graph.dependents().degree(object);
        long seed = metrics.plan().priorityGroups().isSeed(object) ? Integer.MAX_VALUE : 0;
        return seed
                + degree
                - (graph.unit(object).type().isContainer() || graph.unit(object).helper() ? 1 : 0);
    }
}
