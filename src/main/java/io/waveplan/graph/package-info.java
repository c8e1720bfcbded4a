/** The planned objects as a graph: cycles, components, levels and reach counts. An object is an int, and edges are flat arrays. */
@NullMarked
package io.waveplan.graph;

import org.jspecify.annotations.NullMarked;
