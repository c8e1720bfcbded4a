/** TODO: this package's job. */
@NullMarked
package io.waveplan.report.export;

import org.jspecify.annotations.NullMarked;
