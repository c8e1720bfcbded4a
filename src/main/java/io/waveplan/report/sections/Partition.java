package io.waveplan.report.sections;

import com.fasterxml.jackson.annotation.JsonValue;
import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.estate.Volume;
import io.waveplan.graph.ObjectGraph;
import io.waveplan.planning.plan.Plan;
import io.waveplan.planning.problem.WaveKind;
import io.waveplan.report.analysis.Frequencies;
import io.waveplan.report.analysis.LazyList;
import io.waveplan.report.analysis.Message;
import io.waveplan.report.analysis.PlanMetrics;
import io.waveplan.report.analysis.WaveLabels;
import io.waveplan.report.analysis.WaveVolume;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

@Schema(description = "A wave: a batch that can be deployed and tested once the waves that it depends on are.")
public record Partition(
        @Schema(description = "The wave's number, from 1.", example = "2")
        int partitionNumber,

        @Schema(description = "SCAI's word for what the wave is for.", example = "simple_object")
        PartitionType partitionType,

        @Schema(
                description = "Names the wave across plans. A plan that is `basedOn` another keeps its keys.",
                example = "9c41e07ab35d62f8")
        String key,

        @Schema(description = "What is in the wave, for people.", example = "Tables around sales.Customer")
        String name,

        @Schema(description = "What the wave is for.", example = "table")
        WaveKind kind,

        @Schema(description = "Its use case; null if it is of none.", example = "null", nullable = true) @Nullable
        String useCase,

        @Schema(description = "Its objects.", example = "64")
        int size,

        @Schema(
                description = "The bytes of its objects; null if the input gives none.",
                example = "1200000",
                nullable = true)
        @Nullable
        Long bytes,

        @Schema(
                description = "The hours of effort of its objects; null if the input gives none.",
                example = "31.5",
                nullable = true)
        @Nullable
        Double effortHours,

        @Schema(
                description = "Why its size is outside the range; null if it is inside.",
                example = "null",
                nullable = true)
        @Nullable
        String sizeNote,

        @Schema(
                description = "The earlier waves that hold something it needs, its schemas and the helpers included.",
                example = "[1]")
        List<Integer> dependsOn,

        @Schema(description = "Its objects by category.", example = "{\"TABLE\": 62, \"SEQUENCE\": 2}")
        SortedMap<String, Integer> byCategory,

        @Schema(description = "How many of its objects need nothing.", example = "21")
        int roots,

        @Schema(description = "How many of its objects nothing needs.", example = "3")
        int leaves,

        @Schema(
                description = "The ids of its objects. Deploy them in this order.",
                example = "[\"" + OpenApiExamples.UNIT_ID + "\"]")
        List<String> deploymentOrder) {

    static List<Partition> of(PlanMetrics metrics, WaveLabels labels) {
        return LazyList.of(metrics.plan().waves().size(), index -> of(index, metrics, labels));
    }

    private static Partition of(int index, PlanMetrics metrics, WaveLabels labels) {
        ObjectGraph graph = metrics.graph();
        Plan.PlannedWave wave = metrics.plan().waves().get(index);
        IntList objects = wave.objects();
        Volume volume = WaveVolume.of(graph, objects);
        return new Partition(
                index + 1,
                PartitionType.of(wave.kind()),
                labels.keys().get(index),
                labels.name(index, metrics),
                wave.kind(),
                metrics.plan().priorityGroups().useCaseOf(objects.getInt(0)),
                objects.size(),
                volume.bytes(),
                volume.effortHours(),
                labels.sizeNote(wave, volume).map(Message::text).orElse(null),
                IntArrayList.toList(metrics.waveDependencies()
                        .dependsOn()
                        .targets(index)
                        .map(earlier -> earlier + 1)
                        .sorted()),
                Frequencies.of(objects.intStream()
                        .mapToObj(object -> graph.unit(object).type().category())),
                (int) objects.intStream()
                        .filter(object -> graph.needs().degree(object) == 0
                                && !graph.unit(object).isFlagged())
                        .count(),
                (int) objects.intStream()
                        .filter(object -> graph.dependents().degree(object) == 0)
                        .count(),
                LazyList.ofIds(graph, objects));
    }

    /** SCAI's own, coarser word for what a wave is for. */
    public enum PartitionType {
        USER_PRIORITIZED,
        SIMPLE_OBJECT,
        REGULAR;

        private final String word = name().toLowerCase(Locale.ROOT);

        static PartitionType of(WaveKind kind) {
            return switch (kind) {
                case PRIORITY, USE_CASE -> USER_PRIORITIZED;
                case TABLE, VIEW, FUNCTION -> SIMPLE_OBJECT;
                case PROCEDURE, ETL, MIXED, FOUNDATION, LEVEL, LARGE_TABLE, REVIEW -> REGULAR;
            };
        }

        @JsonValue
        public String word() {
            return word;
        }
    }
}
