/** TODO: this package's job. */
@NullMarked
package io.waveplan.report.drawing;

import org.jspecify.annotations.NullMarked;
