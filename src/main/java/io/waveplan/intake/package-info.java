/** Turns bytes into an estate: finds the files in folders and archives, and hands each to the reader of its format. */
@NullMarked
package io.waveplan.intake;

import org.jspecify.annotations.NullMarked;
