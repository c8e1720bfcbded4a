/** The verbs on a project as a whole: creating it, changing its settings and reloading its catalog. */
@NullMarked
package io.waveplan.projects.model.setup;

import org.jspecify.annotations.NullMarked;
