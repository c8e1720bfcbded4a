/** Gives a plan back as the files that people work in: a CSV and a workbook. */
@NullMarked
package io.waveplan.export;

import org.jspecify.annotations.NullMarked;
