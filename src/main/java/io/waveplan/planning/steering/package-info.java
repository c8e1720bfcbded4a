/** Finds the objects that the patterns, pins and edges of the options name, and refuses what fits no object. */
@NullMarked
package io.waveplan.planning.steering;

import org.jspecify.annotations.NullMarked;
