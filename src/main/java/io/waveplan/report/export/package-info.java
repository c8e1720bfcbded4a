/** Gives a plan back as the files that people work in: a CSV, a workbook or the HTML report. */
@NullMarked
package io.waveplan.report.export;

import org.jspecify.annotations.NullMarked;
