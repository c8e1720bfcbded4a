/** TODO: this package's job. */
@NullMarked
package io.waveplan.waves.store;

import org.jspecify.annotations.NullMarked;
