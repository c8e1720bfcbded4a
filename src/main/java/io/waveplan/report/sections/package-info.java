/** TODO: this package's job. */
@NullMarked
package io.waveplan.report.sections;

import org.jspecify.annotations.NullMarked;
