/** Why one object of a plan is where it is, and what lies upstream and downstream of it. */
@NullMarked
package io.waveplan.report.explain;

import org.jspecify.annotations.NullMarked;
