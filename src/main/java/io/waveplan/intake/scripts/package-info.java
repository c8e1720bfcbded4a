/** Reads SQL scripts as an input: finds the files and their order, and replays their statements into an estate. */
@NullMarked
package io.waveplan.intake.scripts;

import org.jspecify.annotations.NullMarked;
