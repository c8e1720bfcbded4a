/** TODO: this package's job. */
@NullMarked
package io.waveplan.intake.format;

import org.jspecify.annotations.NullMarked;
