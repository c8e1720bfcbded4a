/** TODO: this package's job. */
@NullMarked
package io.waveplan.report.analysis;

import org.jspecify.annotations.NullMarked;
