/** What several sections draw on: counts over the graph, the names and keys of waves, and a plan's sentences. */
@NullMarked
package io.waveplan.report.analysis;

import org.jspecify.annotations.NullMarked;
