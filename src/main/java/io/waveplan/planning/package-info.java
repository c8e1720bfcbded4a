/** Turns an estate into waves: group, order, cut, refine, verify. {@link io.waveplan.planning.Planner} runs the steps. */
@NullMarked
package io.waveplan.planning;

import org.jspecify.annotations.NullMarked;
