/** Lays out the drawings of waves, cycles and neighbourhoods. */
@NullMarked
package io.waveplan.report.drawing;

import org.jspecify.annotations.NullMarked;
