/** Reads an estate from a live database's catalog. */
@NullMarked
package io.waveplan.intake.catalog;

import org.jspecify.annotations.NullMarked;
