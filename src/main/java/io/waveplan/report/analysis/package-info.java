/** What several sections draw on: counts over the graph, the names and keys of waves, and the warnings. */
@NullMarked
package io.waveplan.report.analysis;

import org.jspecify.annotations.NullMarked;
