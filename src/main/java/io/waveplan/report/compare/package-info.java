/** Compares a plan with an earlier one, or with one that was made elsewhere. */
@NullMarked
package io.waveplan.report.compare;

import org.jspecify.annotations.NullMarked;
