/** TODO: this package's job. */
@NullMarked
package io.waveplan.report.view;

import org.jspecify.annotations.NullMarked;
