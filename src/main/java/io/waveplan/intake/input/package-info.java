/** TODO: this package's job. */
@NullMarked
package io.waveplan.intake.input;

import org.jspecify.annotations.NullMarked;
