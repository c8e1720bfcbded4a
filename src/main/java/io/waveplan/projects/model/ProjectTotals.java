package io.waveplan.projects.model;

/**
 * The figures of a whole project.
 *
 * @param unplanned the open objects that are in no wave
 */
public record ProjectTotals(int waves, int wavesDone, ProgressCounts objects, int unplanned) {
    public static ProjectTotals of(Project project) {
        ProjectStatus status = project.status();
        long done = project.waves().values().stream()
                .filter(wave -> status.stateOf(wave) == WaveState.DONE)
                .count();
        long unplanned = status.membersOf(Wave.NONE).filter(status::isOpen).count();
        return new ProjectTotals(project.waves().size(), (int) done, status.totalCounts(), (int) unplanned);
    }

    /** Debt keeps a project active until it is finished in a later wave, or excluded. */
    public boolean isCompleted() {
        return waves > 0 && wavesDone == waves && objects.finished() == objects.objects();
    }
}
