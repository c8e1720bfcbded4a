package io.waveplan.analysis;

import io.waveplan.planning.Plan;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A plan in words, for a caller that keeps the waves and needs no report. */
public record PlanWords(List<Subject> subjects, List<String> warnings) {
    /**
     * What a {@link WaveName} is made of.
     *
     * @param centre the id of the object that the wave is about
     * @param useCase null unless the wave is for one
     */
    public record Subject(String centre, @Nullable String useCase) {}

    public static PlanWords of(Plan plan) {
        WaveLabels labels = new WaveLabels(Figures.of(plan), List.of());
        return new PlanWords(
                IntStream.range(0, plan.waves().size())
                        .mapToObj(labels::subject)
                        .toList(),
                Warnings.of(plan, plan.options()));
    }
}
