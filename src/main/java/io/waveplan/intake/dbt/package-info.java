/** Reads a dbt {@code manifest.json}. */
@NullMarked
package io.waveplan.intake.dbt;

import org.jspecify.annotations.NullMarked;
