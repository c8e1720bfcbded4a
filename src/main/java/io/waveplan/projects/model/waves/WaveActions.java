package io.waveplan.projects.model.waves;

import io.waveplan.projects.model.Project;
import io.waveplan.projects.model.Wave;
import java.util.List;

/** What can be done to a wave next. Each answer comes from the guard of the verb itself. */
public final class WaveActions {
    private final Project project;
    private final Wave wave;

    public WaveActions(Project project, Wave wave) {
        this.project = project;
        this.wave = wave;
    }

    /** Its name, description and dates. Its owner can always change. */
    public boolean mayEditLabels() {
        return wave.refusalIfFrozen().isEmpty();
    }

    /** Moving objects in or out, and deleting it. */
    public boolean mayEditMembers() {
        return wave.refusalUnlessDraft().isEmpty();
    }

    public boolean maySkipMembers() {
        return wave.isFrozen();
    }

    public boolean mayApprove() {
        return wave.isDraft() && WaveApprovals.refusalToApprove(project, wave).isEmpty();
    }

    public boolean mayWithdraw() {
        return !wave.isDraft() && wave.refusalIfFrozen().isEmpty();
    }

    public boolean mayStart() {
        return WaveApprovals.refusalToStart(project, wave).isEmpty();
    }

    /** The waves that keep a draft from being approved, or an approved wave from starting. */
    public List<Integer> waitsFor() {
        return WaveApprovals.waitsFor(project, wave);
    }

    /** The drafts that approving up to this wave takes in; none if that is refused. */
    public List<Integer> approvableUpToHere() {
        List<Wave> drafts = WaveApprovals.draftsUpTo(project, wave);
        return WaveApprovals.refusalToApproveAll(project, drafts).isPresent()
                ? List.of()
                : drafts.stream().map(Wave::number).toList();
    }
}
