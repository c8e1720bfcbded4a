/** Checks waves against the rules, and tells which rule holds an object where it is. */
@NullMarked
package io.waveplan.planning.rules;

import org.jspecify.annotations.NullMarked;
