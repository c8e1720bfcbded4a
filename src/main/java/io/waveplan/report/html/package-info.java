/** The HTML report, and the drawings and helpers that its templates share with the console. */
@NullMarked
package io.waveplan.report.html;

import org.jspecify.annotations.NullMarked;
