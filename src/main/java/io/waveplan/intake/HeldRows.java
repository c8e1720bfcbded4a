package io.waveplan.intake;

import io.waveplan.estate.InvalidInputException;
import java.io.IOException;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;

/** The rows of one sheet. Whether it is part of the input, and so whether its fault matters, is known only later. */
public abstract class HeldRows {
    protected final RowLedger ledger = new RowLedger();
    private @Nullable InvalidInputException fault;

    /** Makes it part of the input: its rows count, and its fault fails the run. */
    public final void enter(RowLedger total) {
        if (fault != null) {
            throw fault;
        }
        total.add(ledger.totals());
    }

    /** Reads the rows, and keeps a fault in them for later. */
    protected final void hold(IORunnable reading) throws IOException {
        try {
            reading.run();
        } catch (InvalidInputException e) {
            fault = e;
        }
    }
}
