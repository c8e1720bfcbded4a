package io.waveplan.report.analysis;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.waveplan.estate.Unit;
import io.waveplan.estate.Volume;
import io.waveplan.graph.ObjectGraph;
import io.waveplan.planning.options.Ordering;
import io.waveplan.planning.options.PlanOptions;
import io.waveplan.planning.plan.Baseline;
import io.waveplan.planning.plan.Plan;
import io.waveplan.planning.problem.WaveKind;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Gives each wave of a plan its central object, its key, its name, and the note on its size. Waves count from 0. */
public final class WaveLabels {
    private final Plan plan;
    private final ObjectGraph graph;
    private final PlanOptions options;
    private final Int2IntOpenHashMap objectsByGroup = new Int2IntOpenHashMap();
    private final int[] centralObjects;
    private final List<String> keys = new ArrayList<>();

    /** Takes the waves of the earlier plan, whose keys no new wave gets. */
    public WaveLabels(Plan plan, List<Baseline.BaselineWave> earlier) {
        this.plan = plan;
        this.graph = plan.graph();
        this.options = plan.options();
        this.centralObjects =
                plan.waves().stream().mapToInt(this::mostProminent).toArray();
        Set<String> taken =
                earlier.stream().map(Baseline.BaselineWave::key).collect(Collectors.toCollection(HashSet::new));
        for (Plan.PlannedWave wave : plan.waves()) {
            objectsByGroup.addTo(groupOf(wave), wave.objects().size());
            keys.add(wave.key().isEmpty() ? newKey(centralObject(keys.size()), taken) : wave.key());
        }
    }

    /** A wave's key, as a digest of a text that identifies the wave. */
    public static String keyOf(String text) {
        return HexFormat.of()
                .toHexDigits(UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).getMostSignificantBits());
    }

    /** The keys by which waves are known across plans. A wave that continues an earlier one has that one's key. */
    public List<String> keys() {
        return keys;
    }

    /** The object that a wave is about: one that a pattern matched, else the one with the most dependencies. */
    public Unit centralObject(int wave) {
        return graph.unit(centralObjects[wave]);
    }

    /** Null unless the wave is for a use case. */
    public @Nullable String useCase(int wave) {
        return plan.waves().get(wave).kind() == WaveKind.USE_CASE
                ? plan.priorityGroups().useCaseOf(centralObjects[wave])
                : null;
    }

    public String name(int index, PlanMetrics metrics) {
        Plan.PlannedWave wave = plan.waves().get(index);
        List<Unit> members = wave.objects().intStream().mapToObj(graph::unit).toList();
        return new WaveName(wave.kind(), metrics.rank(centralObjects[index]), useCase(index))
                .of(members, centralObject(index));
    }

    /** Why a wave's size is outside the range; empty if it is inside. */
    public Optional<Message> sizeNote(Plan.PlannedWave wave, Volume volume) {
        int size = wave.objects().size();
        if (size > options.maxSize()) {
            return Optional.of(MessageCode.LARGE_CYCLE.with(size));
        }
        return WaveVolume.excess(volume, options)
                .map(excess -> (size == 1 ? MessageCode.OBJECT_OVER_LIMIT : MessageCode.CYCLE_OVER_LIMIT).with(excess))
                .or(() -> size >= options.minSize() ? Optional.empty() : Optional.of(whySmall(wave)));
    }

    private Message whySmall(Plan.PlannedWave wave) {
        int size = wave.objects().size();
        if (options.ordering() == Ordering.LEVEL) {
            return MessageCode.SMALL_LEVEL.with();
        }
        if (size == graph.size()) {
            return MessageCode.SMALL_ESTATE.with();
        }
        boolean groupHasOwnWaves = options.ordering() == Ordering.CATEGORY || wave.kind() == WaveKind.USE_CASE;
        if (groupHasOwnWaves && objectsByGroup.get(groupOf(wave)) == size) {
            return MessageCode.SMALL_GROUP.with(
                    SentenceParts.group(plan.problem(), wave.objects().getInt(0)));
        }
        if (plan.origin() != Plan.PlanOrigin.FRESH) {
            return MessageCode.SMALL_AFTER_REPAIR.with();
        }
        if (!plan.problem().pins().isEmpty()) {
            return MessageCode.SMALL_AFTER_PINS.with();
        }
        boolean hasLimits = options.maxBytes() != null || options.maxEffortHours() != null;
        return (hasLimits ? MessageCode.NO_BETTER_CUT_WITHIN_LIMITS : MessageCode.NO_BETTER_CUT)
                .with(options.minSize(), options.maxSize());
    }

    /** It derives from the central object, so that two fresh plans of similar estates share most keys. */
    private static String newKey(Unit centralObject, Set<String> taken) {
        String key = centralObject.id();
        do {
            key = keyOf(key);
        } while (!taken.add(key));
        return key;
    }

    private int groupOf(Plan.PlannedWave wave) {
        return plan.problem().groupOf(wave.objects().getInt(0));
    }

    private int mostProminent(Plan.PlannedWave wave) {
        return wave.objects()
                .intStream()
                .reduce((best, object) -> prominence(object) > prominence(best) ? object : best)
                .orElseThrow();
    }

    private long prominence(int object) {
        long degree = (long) graph.needs().degree(object) + graph.dependents().degree(object);
        long seed = plan.priorityGroups().isSeed(object) ? Integer.MAX_VALUE : 0;
        return seed
                + degree
                - (graph.unit(object).type().isContainer() || graph.unit(object).helper() ? 1 : 0);
    }
}
