/** What a plan has to satisfy: the graph, the stages that its objects fall into, and the limits of a wave. */
@NullMarked
package io.waveplan.planning.problem;

import org.jspecify.annotations.NullMarked;
