package io.waveplan.planning.problem;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * The order that the rules impose on the stages. No object may be in a later wave than one of a higher rank, and two
 * objects may share a wave only if their ranks are in the same compatibility class.
 *
 * <pre>
 * group:  priority                     | tables              | views
 * stage:  schemas   helpers   the rest | schemas   the rest  | all
 * rank:   0 or 1    0         1        | 2         2         | 3
 * class:  0         0         0        | 1         1         | 2
 * </pre>
 *
 * A fresh plan puts the containers at the head of their group, but no rule asks for that, so they have no rank of
 * their own. The ranks of the helpers and the priority groups are hard constraints. Pins may override the others.
 */
public final class PrecedenceRanks {
    private final int[] firstRanks;
    private final int[] lastRanks;
    private final int[] classes;
    private final int hardCount;

    private PrecedenceRanks(int[] firstRanks, int[] lastRanks, int[] classes, int hardCount) {
        this.firstRanks = firstRanks;
        this.lastRanks = lastRanks;
        this.classes = classes;
        this.hardCount = hardCount;
    }

    static PrecedenceRanks of(List<Stage> stages) {
        int[] ranks = new int[stages.size()];
        IntArrayList classes = new IntArrayList();
        int hardCount = 0;
        for (int index = 0; index < ranks.length; index++) {
            Stage stage = stages.get(index);
            if (index == 0
                    || stage.group() != stages.get(index - 1).group()
                    || stages.get(index - 1).prerequisite() == PrerequisiteKind.HELPER) {
                classes.add(index == 0 ? 0 : classes.topInt() + (stage.startsWave() ? 1 : 0));
            }
            ranks[index] = classes.size() - 1;
            if (stage.prerequisite() == PrerequisiteKind.HELPER || stage.kind().isPriorityGroup()) {
                hardCount = classes.size();
            }
        }

        int[] lastRanks = ranks.clone();
        if (ranks.length > 2
                && stages.get(0).prerequisite() == PrerequisiteKind.PLAIN_CONTAINER
                && stages.get(2).group() == stages.get(0).group()) {
            lastRanks[0] = ranks[2];
        }
        return new PrecedenceRanks(ranks, lastRanks, classes.toIntArray(), hardCount);
    }

    public int count() {
        return classes.length;
    }

    public int firstRank(int stage) {
        return firstRanks[stage];
    }

    /** The highest rank that the stage may stand among. Only the containers before the helpers have a choice. */
    public int lastRank(int stage) {
        return lastRanks[stage];
    }

    /** The compatibility class. Classes ascend with the ranks. */
    public int classOfRank(int rank) {
        return classes[rank];
    }

    public int classOfStage(int stage) {
        return classes[firstRanks[stage]];
    }

    public boolean isHard(int stage) {
        return firstRanks[stage] < hardCount;
    }

    /** The ranks that hold in a plan with pins, where all that aren't hard are one. */
    public PrecedenceRanks hardOnly() {
        IntUnaryOperator merged = rank -> Math.min(rank, hardCount);
        return new PrecedenceRanks(
                Arrays.stream(firstRanks).map(merged).toArray(),
                Arrays.stream(lastRanks).map(merged).toArray(),
                Arrays.copyOf(classes, Math.min(count(), hardCount + 1)),
                hardCount);
    }
}
