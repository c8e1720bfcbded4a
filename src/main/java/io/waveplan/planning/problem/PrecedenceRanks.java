package io.waveplan.planning.problem;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * The stages as the rules see them. A fresh plan puts the containers at the head of their group, but no rule asks for
 * that, so a <em>band</em> is a whole group, or the helpers at its head, or the rest. No object may be in a later wave
 * than one of a later band. Bands that may share a wave form a <em>segment</em>.
 *
 * @param bandOfStage the band that a stage is in
 * @param lastBandOfStage the last band that it may stand among. Only the containers before the helpers have a choice
 * @param firmCount how many bands no pin can bend: those of the helpers and the leads
 */
public record PrecedenceRanks(int[] bandOfStage, int[] lastBandOfStage, int[] segmentOfBand, int firmCount) {
    static PrecedenceRanks of(Staging staging) {
        List<Staging.StageContent> roles = staging.roles();
        int[] bands = new int[roles.size()];
        IntArrayList segments = new IntArrayList();
        int firmCount = 0;
        for (int stage = 0; stage < bands.length; stage++) {
            Stage rules = staging.stages().get(stage);
            if (stage == 0
                    || roles.get(stage).group() != roles.get(stage - 1).group()
                    || roles.get(stage - 1).footing() == PrerequisiteKind.HELPER) {
                segments.add(stage == 0 ? 0 : segments.topInt() + (rules.startsWave() ? 1 : 0));
            }
            bands[stage] = segments.size() - 1;
            if (roles.get(stage).footing() == PrerequisiteKind.HELPER
                    || rules.kind().isPriorityGroup()) {
                firmCount = segments.size();
            }
        }
        int[] lastBands = bands.clone();
        if (bands.length > 2
                && roles.get(0).footing() == PrerequisiteKind.PLAIN_CONTAINER
                && roles.get(2).group() == roles.get(0).group()) {
            lastBands[0] = bands[2];
        }
        return new PrecedenceRanks(bands, lastBands, segments.toIntArray(), firmCount);
    }

    public int count() {
        return segmentOfBand.length;
    }

    public int segmentOfStage(int stage) {
        return segmentOfBand[bandOfStage[stage]];
    }

    /** The bands that hold in a plan with pins, where all that aren't firm are one. */
    public PrecedenceRanks firmOnly() {
        IntUnaryOperator merged = band -> Math.min(band, firmCount);
        return new PrecedenceRanks(
                Arrays.stream(bandOfStage).map(merged).toArray(),
                Arrays.stream(lastBandOfStage).map(merged).toArray(),
                Arrays.copyOf(segmentOfBand, Math.min(count(), firmCount + 1)),
                firmCount);
    }
}
