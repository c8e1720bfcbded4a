package io.waveplan.report.sections;

import io.swagger.v3.oas.annotations.media.Schema;
import io.waveplan.estate.Exclusion;
import io.waveplan.estate.Unit;
import io.waveplan.graph.ObjectGraph;
import io.waveplan.planning.plan.Plan;
import io.waveplan.report.analysis.Frequencies;
import io.waveplan.report.analysis.PlanMetrics;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;

@Schema(description = "The plan in figures. `units` equals `objects` plus the sum of `excludedByReason`.")
public record PlanStatistics(
        @Schema(description = "Every unit that the input holds or refers to.", example = "306")
        int units,

        @Schema(description = "Planned objects.", example = "300")
        int objects,

        @Schema(description = "Planned objects by category.", example = "{\"TABLE\": 180, \"VIEW\": 120}")
        SortedMap<String, Integer> byCategory,

        @Schema(description = "Units in no wave, by reason.", example = "{\"missing\": 2, \"outOfScope\": 4}")
        SortedMap<String, Integer> excludedByReason,

        @Schema(description = "Waves.", example = "6") int waves,
        WaveSizes waveSizes,
        @Schema(description = "Cycles.", example = "2") int cycles,

        @Schema(description = "Objects that are in a cycle.", example = "4")
        int objectsInCycles,

        @Schema(description = "Needs that are met only after their cycle is deployed.", example = "2")
        int deferredEdges,

        @Schema(description = "Missing units that planned objects need.", example = "2")
        int missingObjects,

        @Schema(description = "Needs for missing units.", example = "3")
        int missingReferences,

        @Schema(
                description = "The share of dependencies with both ends in one wave. Higher is better.",
                example = "0.41")
        double insideShare,

        @Schema(description = "How many earlier waves a wave needs, on average. Lower is better.", example = "2.5")
        double waitsFor) {

    @Schema(description = "How many objects the waves hold.")
    public record WaveSizes(
            @Schema(description = "The smallest wave.", example = "12")
            int min,

            @Schema(description = "The largest wave.", example = "80")
            int max,

            @Schema(description = "The mean.", example = "50.0")
            double average) {}

    static PlanStatistics of(PlanMetrics metrics, List<CycleSummary> cycles, MissingUnits missing) {
        ObjectGraph graph = metrics.graph();
        List<Unit> units = graph.estate().units();
        List<Plan.PlannedWave> waves = metrics.plan().waves();
        IntSummaryStatistics sizes =
                waves.stream().mapToInt(wave -> wave.objects().size()).summaryStatistics();
        return new PlanStatistics(
                units.size(),
                graph.size(),
                Frequencies.of(graph.objects().stream().map(unit -> unit.type().category())),
                Frequencies.of(units.stream()
                        .map(Unit::exclusion)
                        .filter(Objects::nonNull)
                        .map(Exclusion::word)),
                waves.size(),
                new WaveSizes(sizes.getMin(), sizes.getMax(), PlanMetrics.ratio(graph.size(), waves.size(), 1)),
                cycles.size(),
                cycles.stream().mapToInt(CycleSummary::size).sum(),
                cycles.stream().mapToInt(cycle -> cycle.deferredEdges().size()).sum(),
                missing.totalCount(),
                missing.totalReferences(),
                metrics.waveDependencies().insideShare(),
                metrics.waveDependencies().waitsFor());
    }
}
