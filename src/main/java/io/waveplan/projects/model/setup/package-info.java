/** TODO: this package's job. */
@NullMarked
package io.waveplan.projects.model.setup;

import org.jspecify.annotations.NullMarked;
