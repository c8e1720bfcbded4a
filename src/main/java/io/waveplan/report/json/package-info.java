/** TODO: this package's job. */
@NullMarked
package io.waveplan.report.json;

import org.jspecify.annotations.NullMarked;
