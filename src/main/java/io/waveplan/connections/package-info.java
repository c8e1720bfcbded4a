/** The databases that the operator has configured, and the reader of their catalogs. */
@NullMarked
package io.waveplan.connections;

import org.jspecify.annotations.NullMarked;
