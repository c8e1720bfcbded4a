/** TODO: this package's job. */
@NullMarked
package io.waveplan.waves.api;

import org.jspecify.annotations.NullMarked;
