/** TODO: this package's job. */
@NullMarked
package io.waveplan.waves.jobs;

import org.jspecify.annotations.NullMarked;
