package io.waveplan.analysis;

import io.waveplan.planning.Plan;
import java.util.List;
import java.util.stream.IntStream;

/** A plan in words, for a caller that keeps the waves and needs no report. */
public record PlanWords(List<String> waveNames, List<String> warnings) {
    public static PlanWords of(Plan plan) {
        WaveLabels labels = new WaveLabels(Figures.of(plan), List.of());
        return new PlanWords(
                IntStream.range(0, plan.waves().size()).mapToObj(labels::name).toList(),
                Warnings.of(plan, plan.options()));
    }
}
