/** TODO: this package's job. */
@NullMarked
package io.waveplan.projects.model.waves;

import org.jspecify.annotations.NullMarked;
