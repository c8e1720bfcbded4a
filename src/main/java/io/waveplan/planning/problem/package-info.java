/** TODO: this package's job. */
@NullMarked
package io.waveplan.planning.problem;

import org.jspecify.annotations.NullMarked;
