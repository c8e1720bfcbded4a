/** TODO: this package's job. */
@NullMarked
package io.waveplan.report.search;

import org.jspecify.annotations.NullMarked;
