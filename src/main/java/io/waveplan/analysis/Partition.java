package io.waveplan.analysis;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.graph.ObjectGraph;
import io.waveplan.planning.Plan;
import io.waveplan.planning.WaveKind;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

@Schema(description = "A wave: a batch that can be deployed and tested once the waves that it depends on are.")
public record Partition(
        @Schema(description = "The wave's number, from 1.", example = "2")
        int partitionNumber,

        @Schema(description = "SCAI's word for what the wave is for.", example = "simple_object")
        PartitionType partitionType,

        @Schema(
                description = "Names the wave across re-plans, while its central object stays in it.",
                example = "9c41e07ab35d62f8")
        String key,

        @Schema(description = "What is in the wave, for people.", example = "Tables around sales.Customer")
        String name,

        @Schema(description = "What the wave is for.", example = "table")
        WaveKind kind,

        @Schema(description = "Its objects.", example = "64")
        int size,

        @Schema(
                description = "Why its size is outside the range; null if it is inside.",
                example = "null",
                nullable = true)
        @Nullable
        String sizeNote,

        @Schema(description = "The earlier waves that hold something it needs, its schemas included.", example = "[1]")
        List<Integer> dependsOn,

        @Schema(description = "Its objects by category.", example = "{\"TABLE\": 62, \"SEQUENCE\": 2}")
        SortedMap<String, Integer> byCategory,

        @Schema(description = "How many of its objects need nothing.", example = "21")
        int roots,

        @Schema(description = "How many of its objects nothing needs.", example = "3")
        int leaves,

        @Schema(
                description = "The ids of its objects. Deploy them in this order.",
                example = "[\"" + Examples.UNIT_ID + "\"]")
        List<String> deploymentOrder) {

    static List<Partition> of(Figures figures) {
        WaveLabels labels = new WaveLabels(figures);
        return Lazy.list(figures.plan().waves().size(), index -> of(index, figures, labels));
    }

    private static Partition of(int index, Figures figures, WaveLabels labels) {
        ObjectGraph graph = figures.graph();
        Plan.Wave wave = figures.plan().waves().get(index);
        IntList objects = wave.objects();
        int centre = labels.centre(wave);
        return new Partition(
                index + 1,
                PartitionType.of(wave.kind()),
                labels.key(centre),
                labels.name(wave, centre),
                wave.kind(),
                objects.size(),
                labels.sizeNote(wave),
                IntArrayList.toList(figures.links()
                        .dependsOn()
                        .targets(index)
                        .map(earlier -> earlier + 1)
                        .sorted()),
                Tally.of(objects.intStream()
                        .mapToObj(object -> graph.unit(object).type().category())),
                (int) objects.intStream()
                        .filter(object -> graph.needs().degree(object) == 0)
                        .count(),
                (int) objects.intStream()
                        .filter(object -> graph.users().degree(object) == 0)
                        .count(),
                Lazy.ids(graph, objects));
    }
}
