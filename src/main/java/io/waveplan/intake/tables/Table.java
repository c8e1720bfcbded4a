package io.waveplan.intake.tables;

import com.google.errorprone.annotations.ForOverride;
import io.waveplan.estate.InvalidInputException;
import io.waveplan.intake.InputFile;
import io.waveplan.intake.RowLedger;
import io.waveplan.intake.sheets.Sheet;
import java.io.IOException;
import java.util.Locale;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** One sheet that was read. Whether it is part of the input, and so whether its fault matters, is known only later. */
abstract class Table {
    final String name;
    final String file;
    final boolean given;
    final RowLedger ledger = new RowLedger();
    private @Nullable InvalidInputException fault;

    Table(InputFile file, Sheet sheet) {
        this.name = sheet.name();
        this.file = file.name();
        this.given = file.isGiven();
    }

    @ForOverride
    abstract void readRows(Sheet sheet, IntConsumer rowCount) throws IOException;

    /** Reads the sheet, and tells after each row how many it holds by then. */
    final void read(Sheet sheet, IntConsumer rowCount) throws IOException {
        try {
            readRows(sheet, rowCount);
        } catch (InvalidInputException e) {
            fault = e;
        }
    }

    /** Makes it part of the input: its rows count, and its fault fails the run. */
    final void enter(RowLedger total) {
        if (fault != null) {
            throw fault;
        }
        total.add(ledger.totals());
    }

    /** Whether it lies where assessment tools write their results. */
    final boolean isAmongResults() {
        return !given && file.toLowerCase(Locale.ROOT).contains("/assessment/");
    }
}
