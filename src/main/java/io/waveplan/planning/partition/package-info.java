/** Divides a graph into waves from scratch, by multilevel acyclic partitioning. */
@NullMarked
package io.waveplan.planning.partition;

import org.jspecify.annotations.NullMarked;
