/** Turns objects and references that are known only by name into an estate. Every name-based format feeds it. */
@NullMarked
package io.waveplan.intake.names;

import org.jspecify.annotations.NullMarked;
