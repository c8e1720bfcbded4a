/** TODO: this package's job. */
@NullMarked
package io.waveplan.projects.model.lifecycle;

import org.jspecify.annotations.NullMarked;
