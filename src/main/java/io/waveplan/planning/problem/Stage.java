package io.waveplan.planning.problem;

/**
 * A consecutive part of the deployment order. All of a stage comes before the next, and no object needs one of a later stage.
 * Stages are all that the orderings and priorities decide; the partitioner knows nothing else of them.
 *
 * @param startsWave whether no wave may span this stage and the one before
 * @param fewestWaves whether having few waves counts for more than having no small ones
 */
public record Stage(WaveKind kind, boolean startsWave, boolean fewestWaves, int minSize, int maxSize) {}
