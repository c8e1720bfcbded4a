package io.waveplan.planning.problem;

/**
 * A consecutive part of the deployment order: one kind of prerequisite of one group, or the rest of that group. No
 * object needs one of a later stage. The partitioner knows nothing else of orderings and priorities.
 *
 * @param group objects with the same number are kept together by a priority group or by the ordering
 * @param startsWave whether no wave may span this stage and the one before
 * @param fewestWaves whether having few waves counts for more than having no small ones
 */
public record Stage(
        int group,
        PrerequisiteKind prerequisite,
        WaveKind kind,
        boolean startsWave,
        boolean fewestWaves,
        int minSize,
        int maxSize) {

    public Stage withStartsWave(boolean starts) {
        return new Stage(group, prerequisite, kind, starts, fewestWaves, minSize, maxSize);
    }
}
