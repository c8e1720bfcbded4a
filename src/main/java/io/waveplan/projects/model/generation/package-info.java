/** TODO: this package's job. */
@NullMarked
package io.waveplan.projects.model.generation;

import org.jspecify.annotations.NullMarked;
