/** TODO: this package's job. */
@NullMarked
package io.waveplan.report.explain;

import org.jspecify.annotations.NullMarked;
