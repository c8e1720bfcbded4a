/** The files that a user gave, on disk, uploaded or in archives, and the limits on them. */
@NullMarked
package io.waveplan.intake.input;

import org.jspecify.annotations.NullMarked;
