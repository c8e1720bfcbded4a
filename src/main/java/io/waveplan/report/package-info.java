/** TODO: this package's job. */
@NullMarked
package io.waveplan.report;

import org.jspecify.annotations.NullMarked;
