/** Reads the CSV reports of a SnowConvert run. */
@NullMarked
package io.waveplan.intake.snowconvert;

import org.jspecify.annotations.NullMarked;
