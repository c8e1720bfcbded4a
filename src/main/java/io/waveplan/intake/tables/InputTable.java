package io.waveplan.intake.tables;

import com.google.errorprone.annotations.ForOverride;
import io.waveplan.intake.format.PendingRows;
import io.waveplan.intake.input.InputFile;
import io.waveplan.intake.sheets.Sheet;
import java.io.IOException;
import java.util.Locale;
import java.util.function.IntConsumer;

/** One sheet that was read. */
abstract class InputTable extends PendingRows {
    final String name;
    final String file;
    final boolean given;

    InputTable(InputFile file, Sheet sheet) {
        this.name = sheet.name();
        this.file = file.name();
        this.given = file.isGiven();
    }

    @ForOverride
    abstract void readRows(Sheet sheet, IntConsumer rowCount) throws IOException;

    /** Reads the sheet, and tells after each row how many it holds by then. */
    final void read(Sheet sheet, IntConsumer rowCount) throws IOException {
        readDeferringError(() -> readRows(sheet, rowCount));
    }

    /** Whether it lies where assessment tools write their results. */
    final boolean isInAssessmentFolder() {
        return !given && file.toLowerCase(Locale.ROOT).contains("/assessment/");
    }
}
