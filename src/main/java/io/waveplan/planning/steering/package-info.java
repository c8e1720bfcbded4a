/** TODO: this package's job. */
@NullMarked
package io.waveplan.planning.steering;

import org.jspecify.annotations.NullMarked;
