package io.waveplan.projects.model;

/**
 * The figures of a whole project.
 *
 * @param unplanned the open objects that are in no wave
 */
public record Overview(int waves, int wavesDone, Headway objects, int unplanned) {
    public static Overview of(Project project) {
        Standing standing = project.standing();
        long done = project.waves().values().stream()
                .filter(wave -> standing.stateOf(wave) == WaveState.DONE)
                .count();
        long unplanned = standing.membersOf(Wave.NONE).filter(standing::isOpen).count();
        return new Overview(project.waves().size(), (int) done, standing.total(), (int) unplanned);
    }

    /** Debt keeps a project active until it is finished in a later wave, or excluded. */
    public boolean isCompleted() {
        return waves > 0 && wavesDone == waves && objects.finished() == objects.objects();
    }
}
