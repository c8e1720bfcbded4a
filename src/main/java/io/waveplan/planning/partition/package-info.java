/** TODO: this package's job. */
@NullMarked
package io.waveplan.planning.partition;

import org.jspecify.annotations.NullMarked;
