/** Runs of the planner: how a request becomes a stored plan, and how that plan is read again. */
@NullMarked
package io.waveplan.waves;

import org.jspecify.annotations.NullMarked;
