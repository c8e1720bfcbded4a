package io.waveplan.intake.format;

import io.waveplan.intake.input.InputLimits;
import io.waveplan.sql.lexer.SqlDialect;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.function.IntConsumer;

/**
 * What the readers of one input share.
 *
 * @param workers threads for parsing
 * @param progress told the number of units read so far; it may throw to stop the reading
 * @param dialects those that the input is known to be in; empty if that isn't known
 */
public record ReadContext(InputLimits limits, ExecutorService workers, IntConsumer progress, Set<SqlDialect> dialects) {
    private static final int ROWS_PER_PROGRESS_REPORT = 1 << 12;

    public ReadContext(InputLimits limits, ExecutorService workers, IntConsumer progress) {
        this(limits, workers, progress, Set.of());
    }

    public ReadContext in(Set<SqlDialect> known) {
        return new ReadContext(limits, workers, progress, known);
    }

    /** Takes the counts after each row: refuses an input that is past the limits, and reports progress now and then. */
    public void count(int units, int edges) {
        limits.check(units, edges);
        if ((units + edges) % ROWS_PER_PROGRESS_REPORT == 0) {
            progress.accept(units);
        }
    }
}
