/** Reads a SCAI registry: a folder with one JSON file a unit, or the same entries as an array or as JSON Lines. */
@NullMarked
package io.waveplan.intake.registry;

import org.jspecify.annotations.NullMarked;
