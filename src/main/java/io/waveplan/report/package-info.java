/** The pipeline from an input to the report of its plan. The sub-packages hold what a plan tells people and programs. */
@NullMarked
package io.waveplan.report;

import org.jspecify.annotations.NullMarked;
