/** The HTML report, and what its templates share with the console. */
@NullMarked
package io.waveplan.report.html;

import org.jspecify.annotations.NullMarked;
