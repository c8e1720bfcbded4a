package io.waveplan.projects.view;

import io.waveplan.planning.problem.WaveKind;
import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.Wave;
import io.waveplan.projects.model.WaveState;
import io.waveplan.projects.model.waves.WaveActions;
import io.waveplan.projects.model.waves.WaveSchedule;

/** A wave, and what can be done to it next, as of one version of its project. */
public record WaveWithActions(WaveView wave, WaveActions actions) {

    public static WaveWithActions of(Project project, Wave wave, WaveSchedule schedule) {
        return new WaveWithActions(WaveView.of(project, wave, schedule, null), new WaveActions(project, wave));
    }

    public boolean isReview() {
        return wave.kind() == WaveKind.REVIEW;
    }

    public boolean isDraft() {
        return wave.state() == WaveState.DRAFT;
    }

    public boolean isFrozen() {
        return wave.actualStart() != null;
    }

    public boolean isEmpty() {
        return wave.objects().isEmpty();
    }
}
