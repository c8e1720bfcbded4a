package io.waveplan.analysis;

import io.waveplan.planning.Plan;
import java.util.List;

/** A plan in words, for a caller that keeps the waves and needs no report. */
public record Outline(List<String> waveNames, List<String> warnings) {
    public static Outline of(Plan plan) {
        WaveLabels labels = new WaveLabels(Figures.of(plan));
        return new Outline(
                plan.waves().stream()
                        .map(wave -> labels.name(wave, labels.centre(wave)))
                        .toList(),
                Warnings.of(plan));
    }
}
