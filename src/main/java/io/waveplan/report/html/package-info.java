/** TODO: this package's job. */
@NullMarked
package io.waveplan.report.html;

import org.jspecify.annotations.NullMarked;
