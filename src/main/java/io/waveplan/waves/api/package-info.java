/** The HTTP calls under {@code /waves}. */
@NullMarked
package io.waveplan.waves.api;

import org.jspecify.annotations.NullMarked;
