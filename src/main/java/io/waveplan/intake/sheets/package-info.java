/** Reads CSV files and workbooks as people save them, and gives their rows under a header. It knows no format. */
@NullMarked
package io.waveplan.intake.sheets;

import org.jspecify.annotations.NullMarked;
