/** TODO: this package's job. */
@NullMarked
package io.waveplan.planning.repair;

import org.jspecify.annotations.NullMarked;
