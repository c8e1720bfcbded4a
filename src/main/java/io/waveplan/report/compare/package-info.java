/** TODO: this package's job. */
@NullMarked
package io.waveplan.report.compare;

import org.jspecify.annotations.NullMarked;
