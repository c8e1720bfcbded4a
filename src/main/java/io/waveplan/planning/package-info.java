/** Turns an estate into waves. {@link io.waveplan.planning.Planner} runs the steps, which are the sub-packages. */
@NullMarked
package io.waveplan.planning;

import org.jspecify.annotations.NullMarked;
