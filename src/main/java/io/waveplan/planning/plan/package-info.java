/** Waves as values: a plan, the baseline that it may continue, and where either has each object. */
@NullMarked
package io.waveplan.planning.plan;

import org.jspecify.annotations.NullMarked;
