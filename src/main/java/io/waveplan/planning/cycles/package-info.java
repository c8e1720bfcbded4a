/** TODO: this package's job. */
@NullMarked
package io.waveplan.planning.cycles;

import org.jspecify.annotations.NullMarked;
