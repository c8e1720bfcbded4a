/** The verbs on waves, from editing a draft to starting it, which of them a wave allows, and the planned dates. */
@NullMarked
package io.waveplan.projects.model.waves;

import org.jspecify.annotations.NullMarked;
