/** TODO: this package's job. */
@NullMarked
package io.waveplan.waves.source;

import org.jspecify.annotations.NullMarked;
