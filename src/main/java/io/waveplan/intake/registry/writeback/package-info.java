/** Writes waves and progress back to a SCAI registry on disk, under its lock. */
@NullMarked
package io.waveplan.intake.registry.writeback;

import org.jspecify.annotations.NullMarked;
