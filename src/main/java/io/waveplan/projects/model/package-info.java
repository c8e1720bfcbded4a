/**
 * A project as an immutable value, and the status that follows from it. The sub-packages {@code setup}, {@code waves},
 * {@code lifecycle} and {@code generation} hold the guarded verbs that make the next value. Nothing here stores, serves
 * or reads a clock.
 */
@NullMarked
package io.waveplan.projects.model;

import org.jspecify.annotations.NullMarked;
