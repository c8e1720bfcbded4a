/** What a user can ask of a plan, listed once in {@link io.waveplan.planning.options.PlanOptions}. */
@NullMarked
package io.waveplan.planning.options;

import org.jspecify.annotations.NullMarked;
