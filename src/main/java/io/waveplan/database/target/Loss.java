package io.waveplan.database.target;

/**
 * One thing of an object that the target doesn't keep.
 *
 * @param detail a sentence that names it
 */
public record Loss(LossKind kind, String detail) {}
