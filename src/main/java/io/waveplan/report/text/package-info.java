/** TODO: this package's job. */
@NullMarked
package io.waveplan.report.text;

import org.jspecify.annotations.NullMarked;
