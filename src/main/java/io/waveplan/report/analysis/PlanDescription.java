package io.waveplan.report.analysis;

import io.waveplan.planning.plan.Plan;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A plan in words, for a caller that keeps the waves and needs no report. */
public record PlanDescription(List<WaveSubject> subjects, List<String> warnings) {
    /**
     * What a {@link WaveName} is made of.
     *
     * @param centralObjectId the id of the object that the wave is about
     * @param useCase null unless the wave is for one
     */
    public record WaveSubject(
            String centralObjectId, @Nullable String useCase) {}

    public static PlanDescription of(Plan plan) {
        WaveLabels labels = new WaveLabels(PlanMetrics.of(plan), List.of());
        return new PlanDescription(
                IntStream.range(0, plan.waves().size())
                        .mapToObj(labels::subject)
                        .toList(),
                PlanWarnings.of(plan, plan.options()));
    }
}
