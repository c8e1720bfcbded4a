package io.waveplan.intake.format;

import io.waveplan.estate.InvalidInputException;
import java.io.IOException;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;

/** The rows of one sheet. Whether it is part of the input, and so whether its fault matters, is known only later. */
public abstract class PendingRows {
    protected final RowCounts rowCounts = new RowCounts();
    private @Nullable InvalidInputException error;

    /** Makes it part of the input: its rows count, and its fault fails the run. */
    public final void addTo(RowCounts total) {
        if (error != null) {
            throw error;
        }
        total.add(rowCounts.totals());
    }

    /** Reads the rows, and keeps a fault in them for later. */
    protected final void readDeferringError(IORunnable reading) throws IOException {
        try {
            reading.run();
        } catch (InvalidInputException e) {
            error = e;
        }
    }
}
